"""The map that the records alone suggest: t-SNE, parted into islands of evenly spread papers."""

import numpy as np
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, linkage

from zotero_isle.graph.convolution import affinity, rows_summing_to_one
from zotero_isle.graph.neighbours import Neighbours
from zotero_isle.graph.relation import DenseRelation, Floats
from zotero_isle.graph.relations import Relations
from zotero_isle.isle import seating, tsne
from zotero_isle.isle.method import Layout, Points, Rows

_SMALLEST_ISLAND = 6
_BONDS = (100, 500), (0.11, 0.18)  # the least that joins two islands, by the library's size
_LARGEST_SHARE = 0.2  # of the library, for two islands to be joined
_ALWAYS_JOINED = 60  # papers
_DEGREES = (24, 160, 8000, 40000), (3, 20, 20, 10)  # ties per paper, by the library's size
_CLUSTERED = 2000  # papers from which the islands are found


def first_map(relations: Relations, seed: int) -> Layout:
    count, rng = len(relations), np.random.default_rng(seed)
    start = main_axes(relations.convolved) + rng.normal(0, 0.02, (count, 2))
    if count < 2 * _SMALLEST_ISLAND:
        seats = seating.island(np.zeros((1, 2)), np.empty((0, 2)), count, 1, np.empty((0, 2)))
        return Layout.at_rest(
            _in_unit_square(seating.filled(start, seats)), np.zeros(count, np.intp)
        )
    ties = _ties(relations)
    xy = tsne.descend(ties, tsne.descend(ties, start, 4, 60), 1.3, 100)
    islands = _islands(xy, ties, rng)
    xy = tsne.descend(_parted(ties, islands), xy, 1.3, 50)
    islands = _mended(xy, islands)
    return Layout.at_rest(_in_unit_square(_spread(xy, islands)), islands)


def main_axes(features: Floats) -> Points:
    """The first two principal components, with a spread of about 1."""
    centred = features - features.mean(axis=0)
    axes = np.linalg.eigh(centred.T @ centred)[1][:, :-3:-1]
    found = np.pad(centred @ axes, ((0, 0), (0, 2 - axes.shape[1]))).astype(float)
    return found / (found.std() + 1e-9)


def _ties(relations: Relations) -> sparse.csr_array:
    """Half from direct neighbours, half from those in the convolution, which are steadier."""
    features, degree = relations.convolved, int(np.interp(len(relations), *_DEGREES))
    smooth = Neighbours.search(DenseRelation(features), features, degree).graph(degree).power(4)
    direct = affinity(relations.neighbour_lists, 1.5, degree)
    directed = rows_summing_to_one(smooth) + rows_summing_to_one(direct)
    return ((directed + directed.T) / 4).tocsr()


def _islands(xy: Points, ties: sparse.csr_array, rng: np.random.Generator) -> Rows:
    count = int(np.clip(2.1 * len(xy) ** 0.3, 2, min(36, len(xy) // _SMALLEST_ISLAND)))
    sample = xy[rng.permutation(len(xy))[:_CLUSTERED]]
    labels = fcluster(linkage(sample, "ward"), count, "maxclust") - 1
    islands = labels[seating.quick_tree(sample).query(xy)[1]]
    for _ in range(3):  # a paper on a border goes with most of its relatives
        members = np.eye(count, dtype=np.float32)[islands]
        islands = (ties @ members + 0.1 * members).argmax(axis=1)
    return _joined(islands, ties)


def _joined(islands: Rows, ties: sparse.csr_array) -> Rows:
    """Two islands that are tied nearly as much to each other as to themselves are one."""
    while True:
        members = sparse.eye_array(islands.max() + 1, format="csr")[islands]
        links = (members.T @ ties @ members).toarray()
        own, sizes = np.diag(links), np.bincount(islands)
        bond = np.triu(links, 1) / (np.sqrt(np.outer(own, own)) + 1e-9)
        bond[sizes[:, None] + sizes > max(_LARGEST_SHARE * len(islands), _ALWAYS_JOINED)] = 0
        if bond.max() < np.interp(len(islands), *_BONDS):
            return islands
        kept, joining = np.unravel_index(bond.argmax(), bond.shape)
        islands = np.where(islands == joining, kept, islands)


def _parted(ties: sparse.csr_array, islands: Rows) -> sparse.csr_array:
    edges = ties.tocoo()
    edges.data = edges.data * np.where(islands[edges.row] == islands[edges.col], 1.15, 0.1)
    return edges.tocsr()


def _mended(xy: Points, islands: Rows) -> Rows:
    """A stray paper joins the island that it lies on, and so does a speck of a few."""
    around = islands[seating.quick_tree(xy).query(xy, 9)[1]]
    agreement = (around[:, :, None] == around[:, None, :]).sum(axis=2)
    islands = around[np.arange(len(xy)), agreement.argmax(axis=1)]
    sizes = np.bincount(islands)[islands]
    kept = np.flatnonzero(sizes >= min(_SMALLEST_ISLAND - 2, sizes.max()))
    return np.unique(islands[kept[seating.quick_tree(xy[kept]).query(xy)[1]]], return_inverse=True)[
        1
    ]


def _spread(xy: Points, islands: Rows) -> Points:
    spacing = seating.extent(xy) * (seating.LAND / len(xy)) ** 0.5
    members = seating.groups(islands)
    cores = xy.copy()
    for rows in members:
        centre = np.median(xy[rows], axis=0)
        distance = np.linalg.norm(xy[rows] - centre, axis=1, keepdims=True) + 1e-9
        radius = np.median(distance)
        shrunk = min(0.33 * spacing * len(rows) ** 0.5 / radius, 0.8)
        cores[rows] = centre + (xy[rows] - centre) * shrunk * np.minimum(1.8 * radius / distance, 1)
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
