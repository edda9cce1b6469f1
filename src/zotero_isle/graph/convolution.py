"""A low-rank sketch of the mixed similarity, and its diffusion over the neighbour graph."""

import numpy as np
from scipy import sparse

from zotero_isle.graph.relation import Floats, Relation, Rows, unit_rows

_LANDMARKS = 1000
_RANK = 192
_STEPS = 3
_SPREAD = 0.6
_BLOCK = 4000


def sketch(mixed: Relation, count: int) -> Floats:
    """Unit rows whose products approximate the similarity (Nyström's method)."""
    landmarks = np.sort(np.random.default_rng(0).permutation(count)[:_LANDMARKS])
    values, axes = np.linalg.eigh(mixed.between(landmarks, landmarks))
    kept = np.flatnonzero(values > 1e-4)[::-1][:_RANK]
    projection = axes[:, kept] / np.sqrt(values[kept])
    blocks = np.array_split(np.arange(count), count // _BLOCK + 1)
    return unit_rows(np.vstack([mixed.between(rows, landmarks) @ projection for rows in blocks]))


def random_walk(graph: sparse.csr_array) -> sparse.csr_array:
    """One step along the graph's edges, taken in either direction."""
    edges = graph + graph.T
    return (sparse.diags_array(1 / np.maximum(edges.sum(axis=1), 1e-9)) @ edges).tocsr()


def convolve(features: Floats, graph: sparse.csr_array) -> Floats:
    walk, spread = random_walk(graph), features
    for _ in range(_STEPS):
        spread = (1 - _SPREAD) * features + _SPREAD * (walk @ spread)
    return unit_rows(spread - spread.sum(axis=0) / (len(spread) + 1)).astype(np.float32)


def carried_over(features: Floats, sources: Rows, graph: sparse.csr_array) -> Floats:
    """Old rows stay as they are; a fresh one (-1 in `sources`) takes after its neighbours."""
    fresh = np.flatnonzero(sources < 0)
    carried = features[sources]
    carried[fresh] = 0
    for _ in range(2):
        carried[fresh] = unit_rows(graph[fresh] @ carried)
    return carried
