"""Places for new papers on a map that stays as it is."""

import numpy as np
from scipy.sparse.csgraph import connected_components

from zotero_isle.graph.novelty import NOVEL
from zotero_isle.graph.relations import Relations
from zotero_isle.isle import seating
from zotero_isle.isle.attraction import ENOUGH, Attraction, probability
from zotero_isle.isle.first_map import main_axes
from zotero_isle.isle.follow import is_moved, seated, sites_on_map, width_of
from zotero_isle.isle.knowledge import Knowledge
from zotero_isle.isle.method import Layout, Points, Rows
from zotero_isle.isle.ridge import Table
from zotero_isle.isle.sites import Sites

_BUMP = 0.05  # around a relative, as a share of the map's width
_OFFSHORE = 4  # spacings
_LONE_ISLANDS = 40  # the most that one import founds


def admit(knowledge: Knowledge, layout: Layout, arrivals: Rows) -> Layout:
    relations = knowledge.relations
    novel = relations.novelty(arrivals) >= NOVEL
    rows = arrivals[~novel]
    wishes, pulls = _among_relatives(relations, layout, rows), np.zeros(len(rows))
    if layout.placed.any() and len(rows):
        taken, spots, sureness = _by_placements(knowledge, layout, rows)
        wishes[taken], pulls[taken] = spots, sureness
    known = ~np.isnan(wishes[:, 0])
    found = seated(layout, rows[known], wishes[known], pulls[known])
    xy = _offshore(relations, found, np.append(arrivals[novel], rows[~known]))
    home = layout.home.copy()
    home[arrivals] = xy[arrivals]
    return Layout(xy, home, layout.placed, found.pull)


def _relatives(relations: Relations, xy: Points, rows: Rows) -> tuple[Rows, Table]:
    """The neighbours of `rows` and their votes, of which those not on the map have none."""
    lists = relations.neighbour_lists
    near = lists.rows[rows]
    return near, lists.similarity[rows].astype(float) ** 2 * ~np.isnan(xy[near, 0])


def _among_relatives(relations: Relations, layout: Layout, rows: Rows) -> Points:
    """Beside the relative around which most others lie. NaN if none leads to the map."""
    xy, bump = layout.xy.copy(), _BUMP * width_of(layout)
    waiting = rows
    for _ in range(3):  # arrivals that only know each other follow those that found a place
        near, votes = _relatives(relations, xy, waiting)
        spots = np.nan_to_num(xy[near] @ (1, 1j))
        closeness = np.exp(-((np.abs(spots[:, :, None] - spots[:, None]) / bump) ** 2) / 2)
        support = np.einsum("ijk,ik->ij", closeness, votes) * votes**0.1
        known = votes.any(axis=1)
        xy[waiting[known]] = xy[near[known, support[known].argmax(axis=1)]]
        waiting = waiting[~known]
    return xy[rows]


def _by_placements(knowledge: Knowledge, layout: Layout, rows: Rows) -> tuple[Rows, Points, Table]:
    """The indexes of the `rows` that the placements decide, with their wishes and pulls."""
    near, votes = _relatives(knowledge.relations, layout.xy, rows)
    resting = ~layout.placed & ~np.isnan(layout.xy[:, 0])
    if np.count_nonzero(layout.pull[resting] > 0) >= np.count_nonzero(resting) / 2:
        sites = Sites.meant(layout)  # the map is one that Rearrange drew
        if len(sites) > 1:
            learner = knowledge.learner(sites, near.ravel())
            chosen, sureness = learner.choose(rows)
            wishes = learner.peaks(rows, chosen)
            nearest = seating.quick_tree(sites.xy).query(np.nan_to_num(layout.xy[near]))[1]
            votes = votes * (sites.labels[nearest] == chosen[:, None])
            hosted = votes.any(axis=1)
            wishes[hosted] = layout.xy[near[hosted, votes[hosted].argmax(axis=1)]]
            return np.arange(len(rows)), wishes, sureness
    sites = sites_on_map(layout)
    attraction = Attraction(knowledge, sites, near.ravel(), rows)
    scores = attraction.scores(rows)
    best, score = scores.argmax(axis=1), scores.max(axis=1)
    # A site of papers that were only confirmed adds nothing to what relatives say.
    drawing = sites.labels[is_moved(layout, sites.rows)]
    taken = np.flatnonzero((score > ENOUGH) & np.isin(best, drawing))
    wishes = attraction.sites.xy[attraction.hosts(rows[taken], best[taken])]
    return taken, wishes, probability(score[taken])


def _offshore(relations: Relations, layout: Layout, rows: Rows) -> Points:
    """The positions, with `rows` in open water; those that resemble each other are together."""
    xy = layout.xy.copy()
    if not len(rows):
        return xy
    land = xy[~np.isnan(xy[:, 0])]
    spacing, centre = seating.usual_spacing(seating.quick_tree(land)), np.median(land, axis=0)
    nearest = relations.neighbour_lists.graph(2)[rows][:, rows]
    wishes = np.nan_to_num(_among_relatives(relations, layout, rows) - centre) + centre
    for group in seating.groups(connected_components(nearest, directed=False)[1] % _LONE_ISLANDS):
        occupied = seating.quick_tree(xy[~np.isnan(xy[:, 0])])
        room = spacing * (_OFFSHORE + 0.6 * len(group) ** 0.5)
        spot = seating.open_water(wishes[group[0]], occupied, room)
        shape = main_axes(relations.convolved[rows[group]])
        xy[rows[group]] = seating.beside(spot + shape * 1e-9 * spacing, occupied, spacing)
    return xy
