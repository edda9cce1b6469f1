"""Seats for papers: points of a slightly shaken lattice, so that no dot hides another."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.optimize import linear_sum_assignment
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from zotero_isle.isle.method import Points, Rows

LAND = 0.3  # the share of a map that is not water
CLEARANCE = 0.45  # between a seat and a paper that is there already, in spacings
_ROW = 3**0.5 / 2
_SHAKE = 0.17
_MATCHED_AT_ONCE = 200
_SAMPLE = 400
_SETTLING = 2
_SMOOTHING = 2
_OWN = 0.2
_COAST = 5  # core points that a seat's remoteness is measured to
_ROUND = 0.12  # how much the distance from the centre adds to that


def quick_tree(xy: Points) -> KDTree:
    return KDTree(xy, balanced_tree=False, compact_nodes=False)


def extent(xy: Points) -> float:
    """The width of a map, whatever its outliers."""
    xy = xy[:: len(xy) // 2000 + 1]
    xy = xy[~np.isnan(xy[:, 0])]
    width = np.ptp(np.percentile(xy, [2, 98], axis=0), axis=0).max() if len(xy) else 0
    return float(width) if width > 1e-9 else 1.0


def usual_spacing(tree: KDTree) -> float:
    """The distance between neighbouring dots on a map."""
    natural = 0.6 * extent(tree.data) / max(tree.n, 50) ** 0.5
    if tree.n < 20:
        return natural
    third = tree.query(tree.data[:: tree.n // _SAMPLE + 1], 4)[0][:, -1]
    return float(np.clip(np.median(third), natural / 8, natural * 2))


def lattice(low: Points, high: Points, spacing: float) -> Points:
    """The seats in a box. They are the same whichever box is asked for."""
    first, last = (np.array([low, high]) / (spacing, spacing * _ROW)).round()
    column, row = np.meshgrid(*(np.arange(a, b + 1) for a, b in zip(first, last, strict=True)))
    column, row = column.ravel(), row.ravel()
    noise = np.sin(np.outer(column, [12.99, 39.35]) + np.outer(row, [78.23, 11.14])) * 4375.85 % 1
    return (
        np.column_stack([column + row % 2 / 2, row * _ROW]) + _SHAKE * (2 * noise - 1)
    ) * spacing


def matched(wishes: Points, seats: Points) -> Points:
    """As many seats as wishes, ordered so that papers that wish to be together are."""
    if len(wishes) <= _MATCHED_AT_ONCE:
        return seats[linear_sum_assignment(cdist(wishes, seats, "sqeuclidean"))[1]]
    axis, found = seats.std(axis=0).argmax(), np.empty_like(seats)
    halves = (np.array_split(np.argsort(each[:, axis]), 2) for each in (wishes, seats))
    for papers, places in zip(*halves, strict=True):
        found[papers] = matched(wishes[papers], seats[places])
    return found


def beside(wishes: Points, occupied: KDTree, spacing: float) -> Points:
    """A free seat near each wish, among papers that stay where they are."""
    found, taken = np.empty_like(wishes), set[complex]()
    for group in groups(np.unique(wishes // (3 * spacing), axis=0, return_inverse=True)[1]):
        centre, reach = wishes[group].mean(axis=0), spacing * (2 + len(group) ** 0.5)
        seats = np.empty((0, 2))
        while len(seats) < len(group):
            seats = lattice(centre - reach, centre + reach, spacing)
            seats = seats[np.linalg.norm(seats - centre, axis=1) < reach]
            seats = seats[[name not in taken for name in _names(seats)]]
            seats = seats[occupied.query(seats)[0] > CLEARANCE * spacing]
            reach *= 1.6
        seats = seats[np.argsort(np.linalg.norm(seats - centre, axis=1))[: len(group)]]
        found[group] = matched(wishes[group], seats)
        taken.update(_names(seats))
    return found


def _names(seats: Points) -> list[complex]:
    return (seats[:, 0] + 1j * seats[:, 1]).tolist()


def groups(labels: NDArray[np.intp]) -> list[Rows]:
    """The indexes of each label that occurs, in the order of the labels."""
    order = np.argsort(labels, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(labels[order])) + 1) if len(order) else []


def island(core: Points, others: Points, count: int, spacing: float, occupied: Points) -> Points:
    """`count` seats around the `core` points, with water between them and the `others`.

    They lie closer together than `spacing` if there is no room otherwise.
    """
    own, foreign, there = quick_tree(core), quick_tree(others), quick_tree(occupied)
    centre, smoothing = np.median(core, axis=0), list(range(1, min(len(core), _COAST) + 1))
    while True:
        reach = spacing * (2 + 0.8 * count**0.5)
        low, high = np.percentile(core, [2, 98], axis=0)
        low, high = np.maximum(low, centre - 3 * reach), np.minimum(high, centre + 3 * reach)
        seats = lattice(np.minimum(low, centre - reach), np.maximum(high, centre + reach), spacing)
        distance = own.query(seats, smoothing)[0]
        ashore = foreign.query(seats)[0] - distance[:, 0] > spacing * strait(count)
        ashore &= there.query(seats)[0] > CLEARANCE * spacing
        if ashore.sum() >= count or spacing < 1e-7 * max(np.abs(centre).max(), 1e-3):
            break
        spacing *= 0.88
    remoteness = distance.mean(axis=1) + _ROUND * np.linalg.norm(seats - centre, axis=1)
    return seats[np.lexsort((remoteness * _bays(seats - centre, count), ~ashore))[:count]]


def strait(count: int) -> float:
    """The least width of the water around an island of `count` papers, in spacings."""
    return 2.5 + 0.25 * count**0.35


def _bays(offsets: Points, seed: int) -> NDArray[np.float64]:
    """A gentle wave around a coast, which would otherwise be a circle."""
    angle = np.arctan2(offsets[:, 1], offsets[:, 0])
    return 1 + 0.07 * np.sin(2 * angle + seed) + 0.06 * np.sin(3 * angle + 2.4 * seed)


def filled(wishes: Points, seats: Points) -> Points:
    """`matched`, for wishes that give only the papers' places relative to each other."""
    relative = wishes - wishes.mean(axis=0)
    return matched(
        relative * (seats.std(axis=0).mean() / (relative.std() + 1e-12)) + seats.mean(axis=0), seats
    )


def settled(wishes: Points, seats: Points, ties: sparse.csr_array, fixed: Points) -> Points:
    """`filled`, then drawn towards relatives. `ties` lead to these papers, then to `fixed` ones."""
    xy, degree = filled(wishes, seats), ties.sum(axis=1)[:, None]
    for _ in range(_SETTLING):
        for _ in range(_SMOOTHING):
            xy = (ties @ np.vstack([xy, fixed]) + _OWN * xy) / (degree + _OWN)
        xy = filled(xy, seats)
    return xy


def open_water(near: Points, occupied: KDTree, room: float) -> Points:
    """The point nearest to `near` with no paper within `room`."""
    reach = 4 * room
    while True:
        spots = lattice(near - reach, near + reach, max(room / 2, reach / 30))
        spots = spots[occupied.query(spots, distance_upper_bound=room)[0] > room]
        if len(spots):
            return spots[np.linalg.norm(spots - near, axis=1).argmin()]
        reach *= 2
