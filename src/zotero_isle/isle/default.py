"""The default method."""

import numpy as np

from zotero_isle.graph.relations import Relations
from zotero_isle.isle import seating
from zotero_isle.isle.first_map import first_map
from zotero_isle.isle.method import Layout, Points, Pull, Reasons, Rows


class Isle:
    def __init__(self, relations: Relations, seed: int = 0, previous: "Isle | None" = None) -> None:
        self.relations, self.seed = relations, seed

    def first_layout(self) -> Points:
        return first_map(self.relations, self.seed)

    def _similarity(self, rows: Rows, columns: Rows) -> Points:
        graph = self.relations.parts["graph"]
        return 0.6 * graph.between(rows, columns) + 0.5 * self.relations.mixed.between(
            rows, columns
        )

    def _move(self, layout: Layout, rows: Rows, hosts: Rows, least: float) -> Layout:
        xy, pull = layout.xy.copy(), layout.pull.copy()
        if len(rows) and len(hosts):
            similarity = self._similarity(rows, hosts)
            moves = similarity.max(axis=1) > least
            rows, similarity = rows[moves], similarity[moves]
            others = np.delete(xy, rows, axis=0)
            tree = seating.quick_tree(others[~np.isnan(others[:, 0])])
            wishes = xy[hosts[similarity.argmax(axis=1)]]
            xy[rows] = seating.beside(wishes, tree, seating.usual_spacing(tree))
            pull[rows] = similarity.max(axis=1).clip(0.01, 1)
        return Layout(xy, layout.home, layout.placed, pull)

    def follow(self, layout: Layout, changed: Rows) -> Layout:
        released = changed[~layout.placed[changed]]
        hosts = changed[layout.placed[changed] & (layout.xy != layout.home)[changed].any(axis=1)]
        found = self._move(layout, np.flatnonzero(~layout.placed), hosts[:300], 0.5)
        found.xy[released], found.pull[released] = layout.home[released], 0
        return found

    def rearrange(self, layout: Layout) -> Layout:
        hosts = np.flatnonzero(layout.placed)[:300]
        found = self._move(layout, np.flatnonzero(~layout.placed), hosts, -np.inf)
        return Layout(found.xy, found.xy.copy(), found.placed, found.pull)

    def admit(self, layout: Layout, arrivals: Rows) -> Layout:
        hosts = np.flatnonzero(~np.isnan(layout.xy[:, 0]))
        found = self._move(layout, arrivals, hosts, -np.inf)
        home = layout.home.copy()
        home[arrivals], found.pull[arrivals] = found.xy[arrivals], 0
        return Layout(found.xy, home, found.placed, found.pull)

    def ask(self, layout: Layout, candidates: Rows) -> int:
        features = self.relations.convolved
        known = features[candidates] @ features[np.flatnonzero(layout.placed)[:300]].T
        return int(candidates[known.max(axis=1, initial=0).argmin()])

    def explain(self, layout: Layout, row: int) -> Reasons:
        hosts = np.setdiff1d(np.flatnonzero(layout.placed), [row])
        similarity = self._similarity(np.array([row]), hosts)[0]
        best = [i for i in np.argsort(-similarity)[:3] if similarity[i] > 0]
        return Reasons({"topic": 1.0}, [Pull(int(hosts[i]), float(similarity[i])) for i in best])

    def refit(self, layout: Layout) -> None:
        pass

    def is_contradicted(self, layout: Layout) -> bool:
        return False
