"""Sites that follow a rule, such as "by this author" or "before 1960".

Every value that two of a site's papers share is a hypothesis. It gains from each of them that has
the value, the more so the rarer the value is, and from each paper elsewhere that lacks it.
"""

import numpy as np
from scipy import sparse

from zotero_isle.isle.method import Rows
from zotero_isle.isle.ridge import Table
from zotero_isle.isle.rule_values import Values

# How strict a rule may be: how often the value is missing at the site and found elsewhere,
# relative to the library as a whole, and the prior probability of each such pair.
_MISFITS = np.array([0.002, 0.002, 0.15])
_LEAKS = np.array([0.01, 0.2, 0.1])
_STRICTNESS = np.array([0.55, 0.4, 0.05])


class Rules:
    """The posterior over rules for each site, given the `placed` rows and their `sites`."""

    def __init__(self, values: Values, placed: Rows, sites: Rows) -> None:
        sizes = np.bincount(sites)
        members = sparse.eye_array(len(sizes), format="csr")[sites]
        counts = (members.T @ values.held[placed]).tocoo()
        likely = counts.data >= np.maximum(2, sizes[counts.row] / 2)
        site, value = counts.row[likely], counts.col[likely]
        self._values, self._site, self._value = values, site, value

        holders = counts.tocsc()[:, value].toarray().T  # hypotheses by sites
        inside, size = counts.data[likely, None], sizes[site, None]
        outside, share = holders.sum(axis=1, keepdims=True) - inside, values.share[value, None]
        here, there = 1 - (1 - share) * _MISFITS, share * _LEAKS
        evidence = (
            np.log(values.odds[value, None] * _STRICTNESS)
            + inside * np.log(here / share)
            + (size - inside) * np.log(_MISFITS)
            + outside * np.log(_LEAKS)
            + (len(sites) - size - outside) * np.log((1 - there) / (1 - share))
        )
        total = np.zeros(len(sizes))
        np.logaddexp.at(total, site, np.logaddexp.reduce(evidence, axis=1))
        posterior = np.exp(evidence - total[site, None])
        self._belief = posterior.sum(axis=1)

        own = site[:, None] == np.arange(len(sizes))
        if_lacking = (posterior * (1 - here) / (1 - there)).sum(axis=1)
        self._lacking = np.exp(-total) + if_lacking @ own
        self._gains = ((posterior * here / there).sum(axis=1) - if_lacking)[:, None] * own
        # Where two rules claim a paper, the site that already holds such papers takes precedence.
        exceptions = (
            np.log1p((holders / (sizes + 2))[..., None] / there[:, None]) * posterior[:, None]
        )
        self._exceptions = exceptions.sum(axis=2) * ~own

    def log_odds(self, rows: Rows, sites: Rows | slice = slice(None)) -> Table:
        """What the rules add to each paper's log odds of belonging to each of the sites."""
        held = self._values.held[:, self._value][rows]
        odds = np.maximum(self._lacking[sites] + held @ self._gains[:, sites], 1e-9)
        return np.log(odds) + held @ self._exceptions[:, sites]

    def beliefs(self, site: int) -> dict[str, float]:
        """The probability that a site follows a rule, by the name of the rule's relation."""
        shown, belief = self._values.shown[self._value], self._belief * (self._site == site)
        return {str(name): float(belief[shown == name].sum()) for name in np.unique(shown)}
