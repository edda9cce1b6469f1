"""How much each relation counts in the user's arrangement."""

from collections.abc import Mapping

import numpy as np

from zotero_isle.graph.relation import Rows
from zotero_isle.graph.relations import Relations

Weights = Mapping[str, float]

NOISE = 0.8
_PRIOR = {
    "graph": 0.7,
    "words": 0.25,
    "spelling": 0.05,
    "vectors": 0.12,
    "author": 0.06,
    "venue": 0.01,
    "venue words": 0.015,
    "type": 0.018,
    "year": 0.005,
    "era": 0.035,
    "added": 0.025,
    "keywords": 0.02,
    "tags": 0.04,
    "collections": 0.08,
    "related": 0.1,
    "usage": 0.1,
}
_GRAPH_FROM = 250  # papers; among fewer the graph says little, and words and authors more
# The prior's standard deviation in log weight: topic always counts, but dates only for some people.
_DOUBT = 1.3
_DOUBTS = {"graph": 0.6, "words": 0.5, "spelling": 0.5, "vectors": 0.6, "author": 0.3}
_STEPS = 5


def prior(count: int) -> Weights:
    """The weights before any placement, in a library of `count` papers."""
    small = 1 - min(count / _GRAPH_FROM, 1) ** 2
    change = {"graph": -_PRIOR["graph"], "words": 0.6, "author": 0.05, "vectors": 0.1}
    return {name: weight + small * change.get(name, 0) for name, weight in _PRIOR.items()}


def fitted(relations: Relations, anchors: Rows, targets: np.ndarray) -> Weights:
    """The weights that maximise the targets' marginal likelihood, by Fisher scoring."""
    parts, usual = relations.parts, prior(len(relations))
    if np.abs(targets).max(initial=0) < 1e-6:
        return usual
    grams = np.stack([part.between(anchors, anchors) for part in parts.values()])
    start, shift = np.array([usual[name] for name in parts]), np.zeros(len(parts))
    targets, outputs = targets.astype(np.float32), targets.shape[1]
    doubt = np.array([_DOUBTS.get(name, _DOUBT) for name in parts])
    noise = NOISE * np.eye(len(anchors), dtype=np.float32)
    for _ in range(_STEPS):
        weights = start * np.exp(shift)
        inverse = np.linalg.inv(np.tensordot(weights.astype(np.float32), grams, 1) + noise)
        solved = inverse @ targets
        misfit = solved @ solved.T / np.mean(solved * targets) - outputs * inverse
        slope = weights / 2 * np.tensordot(grams, misfit, 2) - shift / doubt**2
        shares = inverse @ grams
        curvature = outputs / 2 * weights**2 * np.einsum("rij,rji->r", shares, shares)
        shift += 0.7 * np.clip(slope / (curvature + 1 / doubt**2), -1, 1)
    return {**usual, **dict(zip(parts, (start * np.exp(shift)).tolist(), strict=True))}
