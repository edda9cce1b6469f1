"""What one drag, or one release, does to the other papers."""

import numpy as np

from zotero_isle.isle import seating
from zotero_isle.isle.attraction import ENOUGH, Attraction, probability
from zotero_isle.isle.knowledge import Knowledge
from zotero_isle.isle.method import Layout, Points, Rows
from zotero_isle.isle.ridge import Table
from zotero_isle.isle.sites import Sites

SITE = 0.09  # the width of a site, as a share of the map's
_NUDGE = 0.04  # a paper dropped this near to its home confirms the map, and draws nothing
_SLACK = 0.07  # a follower stays until its probability falls this far below what drew it
_MARGIN = 0.08  # by which another site must beat the one that a paper is at
_CONCERNED = 500
_RELATED = 0.04
_MOST_FOLLOWERS = 0.06  # of the library, for one dragged paper
_PROBES = 8
_SPARED = 20
_CLOSEST = 3  # relatives that come along more readily to a site that a paper founds


def width_of(layout: Layout) -> float:
    return seating.extent(layout.home)


def sites_on_map(layout: Layout) -> Sites:
    return Sites.within(layout, SITE * width_of(layout))


def is_moved(layout: Layout, rows: Rows) -> np.ndarray:
    away = np.linalg.norm(layout.xy[rows] - layout.home[rows], axis=1)
    return away > _NUDGE * width_of(layout)


def follow(knowledge: Knowledge, layout: Layout, changed: Rows) -> Layout:
    released = changed[~layout.placed[changed]]
    if not layout.placed.any():
        return _sent_home(layout, np.flatnonzero((layout.xy != layout.home).any(axis=1)))
    sites = sites_on_map(layout)
    dragged = changed[layout.placed[changed] & is_moved(layout, changed)]
    drawing = np.unique(sites.labels[np.searchsorted(sites.rows, dragged)])
    near = knowledge.relations.neighbour_lists.rows[changed[:_PROBES]].ravel()
    attraction = Attraction(knowledge, sites, np.append(changed, near), near[:_SPARED])
    rows = np.union1d(released, _concerned(knowledge, layout, changed, attraction, drawing))
    scores = attraction.scores(rows)
    best, score = scores.argmax(axis=1), scores.max(axis=1)
    present = present_sites(layout, rows, sites)
    held = np.where(present >= 0, scores[np.arange(len(rows)), present], 0)

    let_go = np.isin(rows, released)
    strayed = (layout.xy[rows] != layout.home[rows]).any(axis=1)
    expected = np.minimum(layout.pull[rows], probability(np.array(ENOUGH)))
    adrift = let_go | (strayed & (probability(held) < expected - _SLACK))
    closest = knowledge.relations.neighbour_lists.rows[dragged[:_PROBES], :_CLOSEST]
    founded = (np.bincount(sites.labels) == 1)[best] & np.isin(rows, closest)
    drawn = (
        (score > np.where(founded, ENOUGH / 2, ENOUGH))
        & (best != present)
        & (score > held + _MARGIN)
    )
    drawn &= np.isin(best, drawing) | (adrift & strayed) | let_go
    drawn |= let_go & strayed & (score > ENOUGH)
    if len(dragged):
        most = max(_MOST_FOLLOWERS * len(layout.xy), 12) * len(dragged) ** 0.5
        urgency = np.where(drawn, score, np.where(adrift, 9, -9))
        calm = np.argsort(-urgency)[int(most) + np.count_nonzero(adrift & ~drawn) :]
        drawn[calm] = False
    wishes = attraction.sites.xy[attraction.hosts(rows[drawn], best[drawn])]
    layout = _sent_home(layout, rows[adrift & ~drawn])
    return seated(layout, rows[drawn], wishes, probability(score[drawn]))


def _concerned(
    knowledge: Knowledge, layout: Layout, changed: Rows, attraction: Attraction, drawing: Rows
) -> Rows:
    """The unplaced papers that resemble the changed ones, or obey the rule of a `drawing` site."""
    kernel, free = knowledge.kernel(), np.flatnonzero(~layout.placed)
    probes = np.arange(len(changed)) % _PROBES
    shares = np.eye(probes.max() + 1, dtype=np.float32)[probes] / np.bincount(probes) ** 0.5
    concern = kernel.apply(changed, shares)[free].max(axis=1)
    concern += attraction.rules.log_odds(free, drawing).max(axis=1, initial=0) / 20
    count = int(min(_CONCERNED * len(changed) ** 0.5, 4 * _CONCERNED))
    first = np.argsort(-concern)[:count]
    return free[first[concern[first] > _RELATED]]


def present_sites(layout: Layout, rows: Rows, sites: Sites) -> Rows:
    """The site that each paper lies at, or -1."""
    distance, nearest = seating.quick_tree(sites.xy).query(layout.xy[rows])
    reach = SITE * width_of(layout) * np.where(layout.pull[rows] > 0, 2, 0.7)
    return np.where(distance < reach, sites.labels[nearest], -1)


def _sent_home(layout: Layout, rows: Rows) -> Layout:
    xy, pull = layout.xy.copy(), layout.pull.copy()
    xy[rows], pull[rows] = layout.home[rows], 0
    return Layout(xy, layout.home, layout.placed, pull)


def seated(layout: Layout, rows: Rows, wishes: Points, pulls: Table) -> Layout:
    """With `rows` on free seats near their `wishes`."""
    if not len(rows):
        return layout
    xy, pull = layout.xy.copy(), layout.pull.copy()
    occupied = seating.quick_tree(xy[~np.isnan(xy[:, 0])])
    xy[rows], pull[rows] = seating.beside(wishes, occupied, seating.usual_spacing(occupied)), pulls
    return Layout(xy, layout.home, layout.placed, pull)
