"""Coastlines: the contour of a region's density, pulled back where another region is denser."""

from collections.abc import Iterator

import numpy as np
from contourpy import LineType, contour_generator
from scipy.ndimage import gaussian_filter

from zotero_isle.isle.method import Points

BLUR = 1.8  # cells
CELLS_PER_REACH = 2.2
SHORE = 0.45  # of a lone paper's peak density, so that it still has an islet
MARGIN = 8  # cells
WIDEST = 256  # cells; a region wider than this is drawn in parts


def coastline(own: Points, others: Points, reach: float) -> list[Points]:
    """Closed rings, to be filled even-odd."""
    cell = reach / CELLS_PER_REACH
    return [ring for part in _parts(own, cell) for ring in _rings(part, others, cell)]


def _parts(xy: Points, cell: float) -> Iterator[Points]:
    """Cut at open water, so that one far paper does not call for a huge grid."""
    waiting = [xy]
    while waiting:
        part = waiting.pop()
        extent = np.ptp(part, axis=0)
        if extent.max() > WIDEST * cell:
            part = part[part[:, extent.argmax()].argsort()]
            gaps = np.diff(part[:, extent.argmax()])
            if len(cuts := np.flatnonzero(gaps > MARGIN * cell)):
                waiting += np.split(part, cuts + 1)
                continue
        yield part


def _rings(own: Points, others: Points, cell: float) -> list[Points]:
    cell = max(cell, np.ptp(own, axis=0).max() / WIDEST)
    corner = (np.floor(own.min(axis=0) / cell) - MARGIN) * cell
    shape = ((own.max(axis=0) - corner) / cell).astype(int).clip(0) + MARGIN + 1
    ours, theirs = (_density((xy - corner) / cell, shape) for xy in (own, others))
    land = np.minimum(ours - SHORE, ours - 1.25 * theirs)
    rings = contour_generator(z=land.T, line_type=LineType.Separate).lines(0)
    return [corner + (np.asarray(ring)[:-1] + 0.5) * cell for ring in rings if len(ring) > 8]


def _density(cells: Points, shape: Points) -> Points:
    x, y = cells.T
    inside = (x >= 0) & (x < shape[0]) & (y >= 0) & (y < shape[1])
    occupied = np.zeros(shape.tolist(), np.float32)
    occupied[x[inside].astype(int), y[inside].astype(int)] = 2 * np.pi * BLUR**2
    return gaussian_filter(occupied, BLUR, mode="constant", truncate=3)
