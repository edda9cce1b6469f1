"""How unlike the rest of the library a paper is."""

import numpy as np

from zotero_isle.graph.mixture import Mixture
from zotero_isle.graph.neighbours import Neighbours, largest
from zotero_isle.graph.relation import Floats, Rows

NOVEL = 0.5

_NEAREST = 4
_SAMPLE = 100
_BLOCK = 100
_LEAST_FAMILIAR = 0.44  # closeness, as a share of the usual one


def usual_closeness(subject: Mixture, neighbours: Neighbours) -> float:
    sample = np.arange(0, subject.count, subject.count // _SAMPLE + 1)
    return max(float(np.median(_closeness(subject, neighbours, sample, sample[:0]))), 1e-6)


def novelty(subject: Mixture, neighbours: Neighbours, usual: float, rows: Rows) -> Floats:
    if subject.count - len(rows) <= _NEAREST:
        return np.zeros(len(rows), np.float32)  # so few papers show nothing of what is usual
    closeness = _closeness(subject, neighbours, rows, rows)
    return np.clip(1 - closeness / usual * (1 - NOVEL) / _LEAST_FAMILIAR, 0, 1)


def _closeness(subject: Mixture, neighbours: Neighbours, rows: Rows, ignored: Rows) -> Floats:
    """The mean similarity to the nearest few, sought among neighbours and a sample of the rest."""
    found = np.zeros(len(rows), np.float32)
    for start in range(0, len(rows), _BLOCK):
        block = rows[start : start + _BLOCK]
        near = neighbours.rows[block]
        spare = np.arange(0, subject.count, subject.count // 200 + 1)
        around = np.setdiff1d(np.concatenate([near.ravel(), spare]), ignored)
        similarity = subject.between(block, around) * (block[:, None] != around)
        found[start : start + _BLOCK] = largest(similarity, _NEAREST)[1].sum(axis=1) / _NEAREST
    return found
