"""Islands, as the eye finds them: hills of density with water or a deep valley between."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from zotero_isle.isle.method import Points

Labels = NDArray[np.intp]

SAMPLE = 5000
VALLEY = 0.5  # a pass must fall below this share of the lower summit's density to part two hills


def reach_of(xy: Points) -> float:
    """How far from its outermost papers an island's coast runs."""
    sample = np.unique(_thinned(xy), axis=0)
    width = float(np.ptp(np.percentile(sample, [5, 95], axis=0), axis=0).max()) if len(xy) else 0
    if len(sample) < 5 or width < 1e-9:
        return 0.05 * (width if width >= 1e-9 else 1)
    spacing = np.median(KDTree(sample).query(sample, 5)[0][:, -1])
    return float(np.clip(0.85 * spacing, 0.008 * width, 0.06 * width))


def within_reach(xy: Points, reach: float) -> Labels:
    """Groups of points that chains of steps of about `reach` connect."""
    # Cells keep the number of pairs linear, however tightly the points are packed.
    cells, cell_of = np.unique(np.floor(xy / (reach / 3)), axis=0, return_inverse=True)
    pairs = KDTree(cells).query_pairs(3.5, output_type="ndarray")
    links = coo_array((np.ones(len(pairs)), pairs.T), shape=(len(cells), len(cells)))
    return connected_components(links, directed=False)[1][cell_of].astype(np.intp)


def find_islands(xy: Points) -> Labels:
    """The island of each point, numbered from 0."""
    sample = _thinned(xy)
    if len(sample) < 8:
        return np.zeros(len(xy), np.intp)
    tree = KDTree(sample)
    distance, near = tree.query(sample, int(np.clip(0.55 * len(sample) ** 0.5, min(len(sample) / 8 + 3, 7), 30)))
    density = 1 / (np.mean(distance**2, axis=1) + 1e-18)
    for _ in range(2):  # chance clumps are not hills
        density = np.exp(np.log(density)[near].mean(axis=1))
    hill = _join_hills(_climb(density, near), density, near)
    island = _absorb_specks(hill, sample, most=int(np.clip(2.4 * len(xy) ** 0.3, 6, 40)))
    return island[tree.query(xy)[1]]


def _thinned(xy: Points) -> Points:
    if len(xy) <= SAMPLE:
        return xy
    return xy[np.random.default_rng(0).choice(len(xy), SAMPLE, replace=False)]


def _climb(density: NDArray[np.float64], near: Labels) -> Labels:
    """The summit that each point reaches by stepping to its densest neighbour."""
    rank = density.argsort(kind="stable").argsort()
    near = np.column_stack([np.arange(len(near)), near])
    summit = near[np.arange(len(near)), rank[near].argmax(axis=1)]
    while not np.array_equal(summit, higher := summit[summit]):
        summit = higher
    return summit


def _join_hills(summit: Labels, density: NDArray[np.float64], near: Labels) -> Labels:
    """Persistence clustering: from the highest pass down, join hills that no valley parts."""
    point, column = np.nonzero(summit[near] != summit[:, None])
    other = near[point, column]
    height = np.minimum(density[point], density[other])
    order = np.argsort(-height)
    pairs = np.column_stack([summit[point], summit[other]])[order]
    joined = np.arange(len(summit))
    for highest in np.sort(np.unique(pairs, axis=0, return_index=True)[1]):
        lower, upper = sorted(joined[pairs[highest]], key=lambda top: density[top])
        if height[order[highest]] > VALLEY * density[lower]:
            joined[joined == lower] = upper
    return joined[summit]


def _absorb_specks(island: Labels, xy: Points, most: int) -> Labels:
    """The smallest islands go to their nearest neighbour, since nobody wants a tag for each."""
    while True:
        _, island, sizes = np.unique(island, return_inverse=True, return_counts=True)
        if len(sizes) == 1 or (len(sizes) <= most and sizes.min() >= max(3, len(xy) / 250)):
            return island
        speck = island == sizes.argmin()
        distance, nearest = KDTree(xy[~speck]).query(xy[speck])
        island[speck] = island[~speck][nearest[distance.argmin()]]
