"""Sites that follow a rule, such as "by this author" or "before 1960".

Every value that two of a site's papers share is a hypothesis. It gains from each of them that has
the value, the more so the rarer the value is, and from each paper elsewhere that lacks it.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from zotero_isle.graph.kinds import KINDS
from zotero_isle.graph.relation import Rows, SparseRelation
from zotero_isle.graph.relations import Relations
from zotero_isle.isle.ridge import Table

# The odds, before any placement, that a site follows a rule of each kind.
ODDS = {
    "author": 0.002,
    "venue": 0.002,
    "year": 0.002,
    "type": 0.001,
    "keywords": 0.0002,
    "tags": 0.002,
    "collections": 0.02,
}
# How strictly: the share of misfits inside, of the value's holders outside, and the odds of that.
_MISFITS, _LEAKS, _STRICTNESS = np.array(
    [[0.002, 0.01, 0.55], [0.002, 0.2, 0.4], [0.15, 0.1, 0.05]]
).T
_PERCENTILES = (1, 2, 3, 4, 5, 6.5, 8, 10, 13, 16, 20, 25, 30, 40, 50, 60, 70, 80, 85, 90, 95)
_COMMONEST = 0.7


@dataclass(frozen=True)
class Values:
    """Whatever a rule could be about."""

    held: sparse.csr_array  # papers by values
    share: Table  # of the library that holds each value
    odds: Table
    shown: NDArray[np.str_]  # the name of its relation, for users

    @classmethod
    def of(cls, relations: Relations, kinds: Iterable[str]) -> Self:
        held = {
            name: part.matrix.astype(bool)
            for name, part in relations.direct.items()
            if name in kinds and isinstance(part, SparseRelation)
        }
        if "year" in held:
            held["year"] = _periods(np.array([p.year or np.nan for p in relations.papers]))
        blocks, odds, shown = [sparse.csr_array((len(relations), 0))], [np.empty(0)], []
        for name, matrix in held.items():
            counts = np.bincount(matrix.indices, minlength=matrix.shape[1])
            useful = np.flatnonzero((counts > 1) & (counts < _COMMONEST * len(relations)))
            # One paper is no evidence for its own author: common values are likelier rules.
            chance = counts / max(counts.sum(), len(relations))
            blocks.append(matrix[:, useful])
            odds.append(
                ODDS[name]
                * (np.full(len(counts), 1 / len(counts)) if name == "year" else chance)[useful]
            )
            shown += [KINDS[name].shown] * len(useful)
        matrix = sparse.hstack(blocks, format="csr", dtype=np.float32)
        return cls(
            matrix,
            matrix.sum(axis=0).astype(float) / max(len(relations), 1),
            np.concatenate(odds),
            np.array(shown, str),
        )


def _periods(years: Table) -> sparse.csr_array:
    """Before and since each of some years, and each decade."""
    known = years[~np.isnan(years)]
    if not len(known):
        return sparse.csr_array((len(years), 1))
    cuts, decades = np.unique(np.percentile(known, _PERCENTILES)), np.unique(known // 10)[-15:]
    distinct, index = np.unique(years, return_inverse=True)
    each = distinct[:, None]
    return sparse.csr_array(np.hstack([each < cuts, each >= cuts, each // 10 == decades]))[index]


class Rules:
    """The posterior over rules for each site, given the `placed` rows and their `sites`."""

    def __init__(self, values: Values, placed: Rows, sites: Rows) -> None:
        self._values, count = values, int(sites.max(initial=-1)) + 1
        members = sparse.csr_array(
            (np.ones(len(sites)), (sites, np.arange(len(sites)))), (count, len(sites))
        )
        counts = (members @ values.held[placed]).tocoo()
        sizes, everywhere = np.bincount(sites), counts.sum(axis=0)
        likely = counts.data >= np.maximum(2, sizes[counts.row] / 2)
        self._site, self._value = counts.row[likely], counts.col[likely]
        inside, size = counts.data[likely, None], sizes[self._site, None]
        outside, share = everywhere[self._value, None] - inside, values.share[self._value, None]
        here, there = 1 - (1 - share) * _MISFITS, share * _LEAKS
        evidence = (
            np.log(values.odds[self._value, None] * _STRICTNESS)
            + inside * np.log(here / share)
            + (size - inside) * np.log(_MISFITS)
            + outside * np.log(_LEAKS)
            + (len(sites) - size - outside) * np.log((1 - there) / (1 - share))
        )
        total = np.zeros(count)
        np.logaddexp.at(total, self._site, np.logaddexp.reduce(evidence, axis=1))
        posterior = np.exp(evidence - total[self._site, None])
        self._belief, self._no_rule = posterior.sum(axis=1), np.exp(-total)
        self._if_held = (posterior * here / there).sum(axis=1)
        self._if_lacking = (posterior * (1 - here) / (1 - there)).sum(axis=1)

    def log_odds(self, rows: Rows, sites: Rows | slice = slice(None)) -> Table:
        """What the rules add to each paper's log odds of belonging to each of the sites."""
        count, cells = len(self._no_rule), (self._value, self._site)
        lacking = self._no_rule + np.bincount(self._site, self._if_lacking, count)
        gains = sparse.csr_array(
            (self._if_held - self._if_lacking, cells), (len(self._values.share), count)
        )
        gained = (self._values.held[rows] @ gains[:, sites]).toarray()
        return np.log(np.maximum(lacking[sites] + gained, 1e-9))

    def beliefs(self, site: int) -> dict[str, float]:
        """The probability that a site follows a rule, by the name of the rule's relation."""
        shown, belief = self._values.shown[self._value], self._belief * (self._site == site)
        return {str(name): float(belief[shown == name].sum()) for name in np.unique(shown)}
