"""Which island a dropped paper belongs to, by how near it lands."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from zotero_isle.isle.method import Layout, Method, Points

Labels = NDArray[np.intp]

SAMPLE = 5000
ASHORE = 1.8  # in reaches: a drop just off the coast still joins the island
ALONGSIDE = 4.0  # and one this near to a placed paper joins the island being started there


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


def first_layout_around(method: Method, pinned: Layout) -> Layout:
    """The first map, after the `pinned` papers were dragged on it.

    Each joins the island that it lands on, or founds one in open water, and so do its followers.
    """
    first, placed = method.first_layout(), np.flatnonzero(pinned.placed)
    assert first.islands is not None
    if not len(placed):
        return first
    xy = np.where(pinned.placed[:, None], pinned.xy, first.xy)
    layout = method.follow(Layout(xy, first.home, pinned.placed, first.pull), placed)
    reach, islands = reach_of(first.xy), first.islands.copy()
    distance, host = KDTree(first.xy).query(xy[placed])
    islands[placed] = first.islands[host]
    if len(founders := placed[distance > ASHORE * reach]):
        islands[founders] = first.islands.max() + 1 + within_reach(xy[founders], ALONGSIDE * reach)
    followers = ~pinned.placed & (layout.pull > 0)
    islands[followers] = islands[placed[KDTree(xy[placed]).query(layout.xy[followers])[1]]]
    return replace(layout, islands=islands)


def _thinned(xy: Points) -> Points:
    if len(xy) <= SAMPLE:
        return xy
    return xy[np.random.default_rng(0).choice(len(xy), SAMPLE, replace=False)]
