"""The published loop: cluster, weigh the meta-paths, fine-tune."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from zotero_isle.errors import IsleError
from zotero_isle.graph.lazy import lazy
from zotero_isle.graph.relations import Relations
from zotero_isle.isle.method import Layout, Points, Pull, Reasons, Rows
from zotero_isle.isle.paper import weights
from zotero_isle.isle.paper.autoencoder import Autoencoder
from zotero_isle.isle.paper.metapaths import meta_paths
from zotero_isle.isle.paper.settings import Settings

MOST_PAPERS = 6000  # its matrices are paper by paper
MOST_PULLS = 5

Mask = NDArray[np.bool_]


class Fit(NamedTuple):
    """A network, and the map that it draws: its output times `unit`, plus `centre`."""

    network: Autoencoder
    centre: Points
    unit: float
    xy: Points


class PaperIsle:
    """A `Method`. The keyword arguments are fields of `Settings`."""

    def __init__(
        self, relations: Relations, seed: int = 0, previous: object = None, **switches: Any
    ) -> None:
        if len(relations) > MOST_PAPERS:
            raise IsleError(
                f"The published method compares every pair of papers, so it takes {MOST_PAPERS:,} "
                f"at most, and there are {len(relations):,}. Use the default method, isle."
            )
        self.relations, self.seed, self.settings = relations, seed, Settings(**switches)
        self._fit: Fit | None = None

    @lazy
    def paths(self) -> weights.Paths:
        return meta_paths(self.relations, self.settings.paths)

    def first_layout(self) -> Layout:
        size = len(self.relations)
        fit = self._from_scratch(np.zeros((size, 2)), np.zeros(size, bool))
        scale = 1 / (float(np.ptp(fit.xy, axis=0).max()) or 1)
        shift = 0.5 - scale * (fit.xy.min(axis=0) + fit.xy.max(axis=0)) / 2
        xy = np.clip(fit.xy * scale + shift, 0, 1)
        self._fit = Fit(fit.network, fit.centre * scale + shift, fit.unit * scale, xy)
        return Layout.at_rest(xy.copy(), self._clusters(xy))

    def follow(self, layout: Layout, changed: Rows) -> Layout:
        if not layout.placed.any():
            return replace(layout, xy=layout.home.copy())
        fit, xy = self._fit, layout.xy
        if fit is None or np.abs(fit.xy - xy)[~layout.placed].max(initial=0) > fit.unit / 100:
            # After a restart, an import or an undo, the network first learns the map as it is.
            fit = self._from_scratch(xy, np.ones(len(xy), bool))
        self._fit = self._fine_tuned(fit._replace(xy=xy), layout.placed, self._clusters(xy))
        return replace(layout, xy=self._fit.xy.copy())

    def rearrange(self, layout: Layout) -> Layout:
        self._fit = fit = self._from_scratch(layout.xy, layout.placed)
        return replace(Layout.at_rest(fit.xy.copy(), self._clusters(fit.xy)), placed=layout.placed)

    def admit(self, layout: Layout, arrivals: Rows) -> Layout:
        rows = arrivals[~layout.placed[arrivals]]
        staying = ~np.isnan(layout.xy[:, 0])
        staying[rows] = False
        self._fit = self._from_scratch(layout.xy, staying)
        xy, home = layout.xy.copy(), layout.home.copy()
        xy[rows] = home[rows] = self._fit.xy[rows]
        return replace(layout, xy=xy, home=home)

    def ask(self, layout: Layout, candidates: Rows) -> int:
        if not layout.placed.any():
            return int(np.random.default_rng(self.seed).choice(candidates))
        gain = weights.information_gain(self.paths, self._clusters_of(layout), candidates)
        return int(candidates[gain.argmax()])

    def explain(self, layout: Layout, row: int) -> Reasons:
        labels = self._clusters_of(layout)
        shares = weights.path_weights(self.paths, labels)[labels[row]]
        if not shares.any():
            shares = np.full(len(shares), 1 / len(shares))
        links = (shares @ self.paths[:, row]) * (layout.placed & (labels == labels[row]))
        strongest = np.argsort(-links, kind="stable")[:MOST_PULLS]
        pulls = [Pull(int(other), float(links[other])) for other in strongest if links[other]]
        return Reasons(dict(zip(self.settings.paths, shares.tolist(), strict=True)), pulls)

    def refit(self, layout: Layout) -> None:
        """Nothing is left for later: every placement fine-tunes the whole network."""

    def is_contradicted(self, layout: Layout) -> bool:
        return False  # there is no resting map to contradict

    def _clusters(self, xy: Points) -> weights.Labels:
        return weights.cluster(xy, self.settings.clusters, self.seed)

    def _clusters_of(self, layout: Layout) -> weights.Labels:
        known = ~np.isnan(layout.xy[:, 0])
        return self._clusters(layout.xy if known.all() else self._from_scratch(layout.xy, known).xy)

    def _from_scratch(self, xy: Points, fixed: Mask) -> Fit:
        """Papers without positions have no clusters, so in the first round all count as one."""
        points = xy[fixed] if fixed.any() else np.full((1, 2), 0.5)
        radius = float(np.sqrt(points.var(axis=0).sum())) or 0.25
        network = Autoencoder(len(xy), self.settings, np.random.default_rng(self.seed))
        fit = Fit(network, points.mean(axis=0), radius / self.settings.radius, xy)
        fit = self._fine_tuned(fit, fixed, np.zeros(len(xy), np.intp))
        return self._fine_tuned(fit, fixed, self._clusters(fit.xy))

    def _fine_tuned(self, fit: Fit, fixed: Mask, labels: weights.Labels) -> Fit:
        """The `fixed` papers are the feedback, and stay exactly where they are."""
        rows = np.flatnonzero(fixed)
        graph = weights.weighted_graph(self.paths, labels)
        z = fit.network.fit(graph, rows, (fit.xy[rows] - fit.centre) / fit.unit)
        return fit._replace(xy=np.where(fixed[:, None], fit.xy, z * fit.unit + fit.centre))
