"""The whole map from the placements: every other paper joins the island of its likeliest site."""

import numpy as np

from zotero_isle.graph.relations import Relations
from zotero_isle.isle import seating
from zotero_isle.isle.first_map import main_axes
from zotero_isle.isle.knowledge import Knowledge
from zotero_isle.isle.method import Layout, Points, Rows
from zotero_isle.isle.sites import Sites

_ANCHORS = 1200


def rearrange(knowledge: Knowledge, layout: Layout, sites: Sites) -> Layout:
    xy = np.where(layout.placed[:, None], layout.xy, np.nan)
    free, pull = np.flatnonzero(~layout.placed), layout.pull.copy()
    islands = np.empty(len(xy), np.intp)
    islands[sites.rows] = sites.labels
    if len(free):
        knowledge.fit(sites)
        learner = knowledge.learner(sites, anchors=_ANCHORS)
        chosen, pull[free] = learner.choose(free)
        islands[free] = chosen
        spacings = _spacings(sites, np.bincount(np.append(chosen, sites.labels)))
        # Where the user placed most of an island, their own arrangement shows where the rest go.
        few = (np.bincount(chosen, minlength=len(sites)) <= np.bincount(sites.labels))[chosen]
        for group in seating.groups(chosen[~few]):
            rows, site = free[~few][group], chosen[~few][group[0]]
            core, others = sites.xy[sites.labels == site], sites.xy[sites.labels != site]
            seats = seating.island(core, others, len(rows), spacings[site], sites.xy)
            xy[rows] = _settled(
                knowledge.relations, rows, seats, sites.rows[sites.labels == site], core
            )
        if few.any():
            occupied = seating.quick_tree(xy[~np.isnan(xy[:, 0])])
            wishes = learner.peaks(free[few], chosen[few])
            xy[free[few]] = seating.beside(
                wishes, occupied, min(spacings.max(), 0.7 * sites.scatter)
            )
    return Layout(xy, xy.copy(), layout.placed, pull, islands)


def _spacings(sites: Sites, sizes: Rows) -> Points:
    """One spacing for the whole map, but for the islands that would then crowd their neighbours."""
    gaps = seating.quick_tree(sites.centres).query(sites.centres, [2, min(3, len(sites))])[0]
    across = [1.2 * size**0.5 + 1.3 * seating.strait(size) for size in np.maximum(sizes, 10)]
    roomy = np.maximum(gaps @ (0.7, 0.3), 4 * sites.scatter) / across
    return np.minimum(roomy, np.exp(np.average(np.log(roomy), weights=sizes)))


def _settled(relations: Relations, rows: Rows, seats: Points, placed: Rows, core: Points) -> Points:
    """Seats for `rows` that keep them near their relatives on the island, placed or not."""
    everyone = np.append(rows, placed)
    edges = relations.neighbours[everyone][:, everyone]
    edges = (edges + edges.T)[: len(rows)]
    return seating.settled(main_axes(relations.convolved[rows]), seats, edges, core)
