"""Finding room on the map, and laying papers out in it."""

import numpy as np

from zotero_isle.isle import seating
from zotero_isle.isle.method import Points, Rows


def nearest(among: Points, xy: Points) -> tuple[Points, Rows]:
    """For each of `xy`, its distance to the nearest of `among`, and which that is."""
    return seating.quick_tree(among).query(xy)


def gathered(xy: Points, spacing: float) -> Points:
    """The points as an island around the origin, with neighbours kept together."""
    nothing = np.empty((0, 2))
    return seating.filled(xy, seating.island(np.zeros((1, 2)), nothing, len(xy), spacing, nothing))


def middle(xy: Points) -> Points:
    """One of the points, so that a label lies on land even if the region is in several parts."""
    return xy[np.abs(xy - np.median(xy, axis=0)).sum(axis=1).argmin()]


def packed(centres: Points, radii: Points, gap: float) -> Points:
    """Centres for discs that lie close together without touching, roughly as `centres` did."""
    spread = np.linalg.norm(centres - centres.mean(axis=0), axis=1).max() or 1
    centres = (centres - centres.mean(axis=0)) / spread * np.sqrt(np.sum(radii**2))
    centres = centres + np.random.default_rng(0).normal(0, 1e-3 * radii.max(), centres.shape)
    wanted = radii[:, None] + radii + gap
    np.fill_diagonal(wanted, 0)
    for step in range(300):
        apart = centres[:, None] - centres
        distance = np.linalg.norm(apart, axis=2) + 1e-12
        push = (apart * (np.maximum(wanted - distance, 0) / distance)[..., None]).sum(axis=1)
        centres = centres * (0.99 if step < 200 else 1) + 0.4 * push
    return centres
