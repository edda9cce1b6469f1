"""The map that the records alone suggest: t-SNE, parted into islands of evenly spread papers."""

import numpy as np
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, linkage

from zotero_isle.graph.relation import Floats
from zotero_isle.graph.relations import Relations
from zotero_isle.isle import seating, tsne
from zotero_isle.isle.method import Points, Rows

_SMALLEST_ISLAND = 6
_CLUSTERED = 2000  # papers from which the islands are found


def first_map(relations: Relations, seed: int) -> Points:
    count, rng = len(relations), np.random.default_rng(seed)
    start = main_axes(relations.convolved) + rng.normal(0, 0.02, (count, 2))
    if count < 2 * _SMALLEST_ISLAND:
        seats = seating.island(np.zeros((1, 2)), np.empty((0, 2)), count, 1, np.empty((0, 2)))
        return _in_unit_square(seating.filled(start, seats))
    affinity = _affinity(relations)
    xy = tsne.descend(affinity, tsne.descend(affinity, start, 4, 60), 1.3, 100)
    islands = _islands(xy, affinity, rng)
    xy = tsne.descend(_parted(affinity, islands), xy, 1.3, 50)
    return _in_unit_square(_spread(xy, _mended(xy, islands)))


def main_axes(features: Floats) -> Points:
    """The first two principal components, with a spread of about 1."""
    centred = features - features.mean(axis=0)
    axes = np.linalg.eigh(centred.T @ centred)[1][:, :-3:-1]
    found = np.pad(centred @ axes, ((0, 0), (0, 2 - axes.shape[1]))).astype(float)
    return found / (found.std() + 1e-9)


def _affinity(relations: Relations) -> sparse.csr_array:
    near, features = relations.neighbour_lists, relations.convolved
    width = int(np.clip(len(relations) // 6, 3, near.rows.shape[1]))
    rows = near.rows[:, :width]
    alike = np.column_stack([np.einsum("ij,ij->i", features, features[each]) for each in rows.T])
    closeness = near.similarity[:, :width] / (near.similarity[:, :1] + 1e-9) + alike
    weights = np.exp(3 * closeness) * (near.similarity[:, :width] > 0)
    weights /= weights.sum(axis=1, keepdims=True) + 1e-9
    cells = np.repeat(np.arange(len(rows)), width), rows.ravel()
    directed = sparse.csr_array((weights.ravel(), cells), (len(rows),) * 2)
    return (directed + directed.T) / 2


def _islands(xy: Points, affinity: sparse.csr_array, rng: np.random.Generator) -> Rows:
    count = int(np.clip(1.7 * len(xy) ** 0.3, 2, min(36, len(xy) // _SMALLEST_ISLAND)))
    sample = xy[rng.permutation(len(xy))[:_CLUSTERED]]
    labels = fcluster(linkage(sample, "ward"), count, "maxclust") - 1
    islands = labels[seating.quick_tree(sample).query(xy)[1]]
    for _ in range(3):  # a paper on a border goes with most of its relatives
        members = np.eye(count, dtype=np.float32)[islands]
        islands = (affinity @ members + 0.1 * members).argmax(axis=1)
    return islands


def _parted(affinity: sparse.csr_array, islands: Rows) -> sparse.csr_array:
    edges = affinity.tocoo()
    edges.data = edges.data * np.where(islands[edges.row] == islands[edges.col], 1.15, 0.1)
    return edges.tocsr()


def _mended(xy: Points, islands: Rows) -> Rows:
    """A stray paper joins the island that it lies on."""
    around = islands[seating.quick_tree(xy).query(xy, 9)[1]]
    agreement = (around[:, :, None] == around[:, None, :]).sum(axis=2)
    return around[np.arange(len(xy)), agreement.argmax(axis=1)]


def _spread(xy: Points, islands: Rows) -> Points:
    spacing = seating.extent(xy) * (seating.LAND / len(xy)) ** 0.5
    members = seating.groups(islands)
    cores = xy.copy()
    for rows in members:
        centre = np.median(xy[rows], axis=0)
        radius = np.median(np.linalg.norm(xy[rows] - centre, axis=1)) + 1e-9
        cores[rows] = centre + (xy[rows] - centre) * min(
            0.33 * spacing * len(rows) ** 0.5 / radius, 0.8
        )
    found, thinning = np.empty_like(xy), len(xy) // _CLUSTERED + 1
    for rows in members:
        others = np.delete(cores, rows, axis=0)[::thinning]
        seats = seating.island(cores[rows][::thinning], others, len(rows), spacing, xy[:0])
        found[rows] = seating.filled(xy[rows], seats)
    return found


def _in_unit_square(xy: Points) -> Points:
    if len(xy) == 1:
        return np.full((1, 2), 0.5)
    low, high = xy.min(axis=0), xy.max(axis=0)
    return np.clip((xy - (low + high) / 2) / (high - low).max() + 0.5, 0, 1)
