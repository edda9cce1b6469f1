"""How strongly each site draws a paper, on a map where most papers belong to none of them."""

import numpy as np

from zotero_isle.isle.criteria import NOISE
from zotero_isle.isle.knowledge import Knowledge
from zotero_isle.isle.method import Rows
from zotero_isle.isle.ridge import Ridge, Table
from zotero_isle.isle.sites import Sites

ENOUGH = 0.55  # to draw a paper from its home; the site's own papers score about 1

_ANCHORS = 150
_BYSTANDERS = 250
_BYSTANDERS_WORTH = 15  # all of them together count as this many placements elsewhere
_RULES = 0.04  # score per unit of a rule's log odds
_LONE = 0.4


def probability(score: Table) -> Table:
    """That a paper which was drawn with this score belongs there."""
    return np.clip(0.1 + 0.7 * score, 0.05, 0.9)


class Attraction:
    """Unplaced bystanders stand for "elsewhere", so what all papers share draws none of them."""

    def __init__(self, knowledge: Knowledge, sites: Sites, first: Rows, spared: Rows) -> None:
        """`first` are the placed papers to keep if there are many; `spared` are no bystanders."""
        self.sites, self.rules = sites.thinned(_ANCHORS, first), knowledge.rules(sites)
        kernel, anchors = knowledge.kernel(), self.sites.rows
        everyone = np.random.default_rng(0).permutation(kernel.count)
        bystanders = everyone[~np.isin(everyone, np.append(sites.rows, spared))][:_BYSTANDERS]
        noise = np.repeat(
            [NOISE, max(len(bystanders) / _BYSTANDERS_WORTH, 8)], [len(anchors), len(bystanders)]
        )
        self._ridge = Ridge(kernel, np.concatenate([anchors, bystanders]), noise)
        members = np.eye(len(sites))[self.sites.labels]
        targets = np.pad(members, ((0, len(bystanders)), (0, 0)))
        own = self._ridge.gram[: len(anchors)] @ self._ridge.solve(targets) * members
        sizes = members.sum(axis=0)
        # A lone paper speaks only for its closest relatives, but those are as sure as any.
        self._targets = targets * (1 + _LONE / sizes**2) / np.maximum(own.sum(axis=0) / sizes, 0.1)

    def scores(self, rows: Rows) -> Table:
        return self._ridge.predict(rows, self._targets) + _RULES * self.rules.log_odds(rows)

    def hosts(self, rows: Rows, chosen: Rows) -> Rows:
        """For each paper, the index in `sites` of the most similar one of its `chosen` site."""
        similarity = self._ridge.kernel.parts["graph"].between(rows, self.sites.rows)
        return np.where(chosen[:, None] == self.sites.labels, similarity, -np.inf).argmax(axis=1)
