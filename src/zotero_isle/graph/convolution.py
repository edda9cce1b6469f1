"""A low-rank sketch of what papers are about, and its diffusion over the neighbour graph."""

import numpy as np
from scipy import sparse

from zotero_isle.graph.neighbours import Neighbours
from zotero_isle.graph.relation import Floats, Relation, Rows, unit_rows

_LANDMARKS = 1000
_RANK = 96
_DEGREE = 15
_SMALL = 8
_AUTHORS = 0.7
_STEPS = 6
_SPREAD = 0.85


def sketch(similarity: Relation, count: int) -> Floats:
    """Unit rows along the similarity's main axes, which are found among landmarks (Nyström)."""
    rng = np.random.default_rng(0)
    landmarks = np.sort(rng.permutation(count)[:_LANDMARKS])
    among = similarity.between(landmarks, landmarks)
    basis = rng.standard_normal((len(among), min(_RANK + 24, len(among))), np.float32)
    for _ in range(4):
        basis = np.linalg.qr(among @ basis)[0]
    values, axes = np.linalg.eigh(basis.T @ among @ basis)
    kept = np.flatnonzero(values > 1e-4)[::-1][:_RANK]
    # The exact power is 0.5; a lower one favours broad topics over small ones.
    projection = basis @ axes[:, kept] / values[kept] ** 0.25
    return unit_rows(similarity.apply(landmarks, projection))


def with_authors(features: Floats, authors: sparse.csr_array) -> Floats:
    """A longer path: a paper is also about what its authors write about."""
    profiles = authors.T @ features / (authors.sum(axis=0)[:, None] + 1)
    return unit_rows(features + _AUTHORS * unit_rows(authors @ profiles))


def affinity(neighbours: Neighbours, sharpness: float, degree: int) -> sparse.csr_array:
    """Directed edges. Each is judged by what is usual at both its ends, which tames hubs."""
    usual = np.sqrt(neighbours.similarity[:, :10].mean(axis=1) + 1e-6)
    edges = neighbours.graph(degree).tocoo()
    edges.data = (edges.data / usual[edges.row] / usual[edges.col]) ** sharpness
    return edges.tocsr()


def rows_summing_to_one(edges: sparse.csr_array) -> sparse.csr_array:
    return sparse.diags_array(1 / (edges.sum(axis=1) + 1e-9)) @ edges


def convolve(features: Floats, neighbours: Neighbours) -> Floats:
    edges = affinity(neighbours, 1.7, int(np.clip(len(features) // _SMALL, 3, _DEGREE)))
    edges = edges + edges.T
    edges = edges @ sparse.diags_array((edges.sum(axis=1) + 1e-9) ** -0.5)
    walk, spread = rows_summing_to_one(edges), features
    for _ in range(_STEPS):
        spread = (1 - _SPREAD) * features + _SPREAD * (walk @ spread)
    return unit_rows(spread - spread.sum(axis=0) / (len(spread) + 1)).astype(np.float32)


def carried_over(features: Floats, sources: Rows, neighbours: Neighbours) -> Floats:
    """Old rows stay as they are; a fresh one (-1 in `sources`) takes after its neighbours."""
    fresh = np.flatnonzero(sources < 0)
    carried = features[sources]
    carried[fresh] = 0
    weights, rows = neighbours.similarity[fresh, :10] ** 3, neighbours.rows[fresh, :10]
    weights /= weights[:, :1] + 1e-12
    for _ in range(2):
        carried[fresh] = unit_rows(np.einsum("ij,ijk->ik", weights, carried[rows]))
    return carried
