"""Layouts to test the default method on."""

from dataclasses import replace

import numpy as np

from tests.libraries import planted_library
from zotero_isle.graph.relations import Relations
from zotero_isle.isle.default import Isle
from zotero_isle.isle.method import Layout
from zotero_isle.library.zotero_json import read_papers

PAPERS = read_papers(planted_library(fields=6, each=50)[0])
FIELD = np.arange(len(PAPERS)) // 50


def pinned(count, points):
    """A map on which only the placed papers have positions."""
    xy = np.full((count, 2), np.nan)
    xy[list(points)] = list(points.values())
    return Layout(xy, xy.copy(), ~np.isnan(xy[:, 0]), np.zeros(count))


def dragged(isle, layout, points):
    xy, placed, rows = layout.xy.copy(), layout.placed.copy(), np.array(list(points))
    xy[rows], placed[rows] = list(points.values()), True
    return isle.follow(replace(layout, xy=xy, placed=placed), rows)


def released(isle, layout, row):
    placed = layout.placed.copy()
    placed[row] = False
    return isle.follow(replace(layout, placed=placed), np.array([row]))


def grown(isle, layout, arrivals):
    """The method and the layout after an import."""
    isle = Isle(isle.relations.updated([*isle.relations.papers, *arrivals]), previous=isle)
    count, nowhere = len(arrivals), np.full((len(arrivals), 2), np.nan)
    xy, home = np.vstack([layout.xy, nowhere]), np.vstack([layout.home, nowhere])
    waiting = Layout(xy, home, np.pad(layout.placed, (0, count)), np.pad(layout.pull, (0, count)))
    return isle, isle.admit(waiting, np.arange(count) + len(layout.xy))


def drawn(papers):
    isle = Isle(Relations(papers))
    return isle, isle.first_layout()


def moved(before, after):
    return np.flatnonzero((before.xy != after.xy[: len(before.xy)]).any(axis=1))
