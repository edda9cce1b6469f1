"""Finding room on the map, and laying papers out in it."""

import numpy as np
from scipy.spatial import KDTree

from zotero_isle.isle.method import Points, Rows

GOLDEN_ANGLE = np.pi * (3 - 5**0.5)


def nearest(among: Points, xy: Points) -> tuple[Points, Rows]:
    """For each of `xy`, its distance to the nearest of `among`, and which that is."""
    return KDTree(among, balanced_tree=False, compact_nodes=False).query(xy)


def spiral(count: int) -> Points:
    """Evenly spread points of the unit disc, from the centre outwards."""
    index = np.arange(count) + 0.5
    angle = index * GOLDEN_ANGLE
    return np.sqrt(index / count)[:, None] * np.column_stack([np.cos(angle), np.sin(angle)])


def gathered(xy: Points) -> Points:
    """The points spread evenly over the unit disc, with neighbours kept together."""
    seats = spiral(len(xy))
    by_point, by_seat = np.arange(len(xy)), np.arange(len(xy))
    # Both sets are halved again and again, along alternate axes, and paired off.
    for level in range(len(xy).bit_length()):
        part = (np.arange(len(xy)) << level) // len(xy)
        by_point = by_point[np.lexsort((xy[by_point, level % 2], part))]
        by_seat = by_seat[np.lexsort((seats[by_seat, level % 2], part))]
    return seats[by_seat][by_point.argsort()]


def free_spot(occupied: Points, near: Points, clearance: float, within: float) -> Points:
    """The point nearest to `near` that is clear of every paper, else the clearest `within` it."""
    candidates = near + within * spiral(2000)
    if not len(occupied):
        return near
    room = nearest(occupied, candidates)[0]
    return candidates[np.minimum(room, clearance).argmax()]


def middle(xy: Points) -> Points:
    """One of the points, so that a label lies on land even if the region is in several parts."""
    return xy[np.abs(xy - np.median(xy, axis=0)).sum(axis=1).argmin()]


def packed(centres: Points, radii: Points, gap: float) -> Points:
    """Centres for discs that lie close together without touching, roughly as `centres` did."""
    spread = np.linalg.norm(centres - centres.mean(axis=0), axis=1).max() or 1
    centres = (centres - centres.mean(axis=0)) / spread * np.sqrt(np.sum(radii**2))
    centres = centres + 1e-3 * radii.max() * spiral(len(centres))
    wanted = radii[:, None] + radii + gap
    np.fill_diagonal(wanted, 0)
    for step in range(300):
        apart = centres[:, None] - centres
        distance = np.linalg.norm(apart, axis=2) + 1e-12
        push = (apart * (np.maximum(wanted - distance, 0) / distance)[..., None]).sum(axis=1)
        centres = centres * (0.99 if step < 200 else 1) + 0.4 * push
    return centres
