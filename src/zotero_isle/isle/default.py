"""The default method, a variant of ISLE; docs/algorithm.md explains it."""

import numpy as np

from zotero_isle.graph.relations import Relations
from zotero_isle.graph.threads import one_thread
from zotero_isle.isle import follow, rearrange
from zotero_isle.isle.arrivals import admit
from zotero_isle.isle.first_map import first_map
from zotero_isle.isle.knowledge import Knowledge
from zotero_isle.isle.method import Layout, Reasons, Rows
from zotero_isle.isle.questions import most_telling
from zotero_isle.isle.reasons import reasons
from zotero_isle.isle.regions import first_layout_around
from zotero_isle.isle.rule_values import ODDS
from zotero_isle.isle.seating import extent
from zotero_isle.isle.sites import Sites

_CONTRADICTIONS = 10


class Isle:
    """Without `per_region`, no site has a criterion of its own, which is for comparisons."""

    def __init__(
        self,
        relations: Relations,
        seed: int = 0,
        previous: "Isle | None" = None,
        *,
        per_region: bool = True,
    ) -> None:
        self.relations: Relations = relations
        self.seed = seed
        # What was learned in a much smaller library says little of this one.
        known = previous if previous and len(relations) < 1.5 * len(previous.relations) else None
        weights = known.knowledge.weights if known else None
        self.knowledge: Knowledge = Knowledge(relations, weights, ODDS if per_region else ())

    def first_layout(self) -> Layout:
        return first_map(self.relations, self.seed)

    @one_thread()
    def follow(self, layout: Layout, changed: Rows) -> Layout:
        return follow.follow(self.knowledge, layout, changed) if len(changed) else layout

    def rearrange(self, layout: Layout) -> Layout:
        sites = Sites.meant(layout)
        if layout.islands is not None and self.is_contradicted(layout):
            sites = sites.divided_by(Sites.natural(layout))  # the old islands were only in the way
        width = 1.0 if np.isnan(layout.xy).any() else follow.width_of(layout)
        apart = np.ptp(sites.xy, axis=0).max() > follow.SITE * width
        if sites.distinct or (apart and len(sites) > 1):
            return rearrange.rearrange(self.knowledge, layout, sites)
        # One site says nothing of where the rest of the library goes.
        return first_layout_around(self, layout)

    @one_thread()
    def admit(self, layout: Layout, arrivals: Rows) -> Layout:
        return admit(self.knowledge, layout, arrivals)

    @one_thread()
    def ask(self, layout: Layout, candidates: Rows) -> int:
        return most_telling(self.relations.convolved, np.flatnonzero(layout.placed), candidates)

    def explain(self, layout: Layout, row: int) -> Reasons:
        return reasons(self.knowledge, layout, row)

    @one_thread()
    def refit(self, layout: Layout) -> None:
        _ = self.relations.parts, self.knowledge.values  # so that the first drag need not wait
        if layout.placed.any():
            self.knowledge.fit(Sites.meant(layout))

    def is_contradicted(self, layout: Layout) -> bool:
        placed = np.flatnonzero(layout.placed)
        if len(placed) < _CONTRADICTIONS:
            return False
        moved, width = placed[follow.is_moved(layout, placed)], follow.width_of(layout)
        if len(moved) < max(_CONTRADICTIONS, len(placed) / 2):
            return False
        return extent(layout.home[moved]) > width / 2 and extent(layout.xy[moved]) > width / 4
