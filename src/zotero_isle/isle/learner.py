"""Which site a paper belongs to: one ridge solve on the placed papers, and the sites' rules."""

import numpy as np
from scipy.spatial.distance import cdist
from scipy.special import log_softmax, softmax

from zotero_isle.graph.lazy import lazy
from zotero_isle.graph.mixture import Mixture
from zotero_isle.isle.criteria import NOISE
from zotero_isle.isle.method import Points, Rows
from zotero_isle.isle.ridge import Ridge, Table
from zotero_isle.isle.rules import Rules
from zotero_isle.isle.sites import Sites

_BUMP = 3.0  # its width, in units of the scatter within a site
_BLOCK = 2000
_SURPRISE = 0.05
_SHARPNESS = 10.0  # log odds per unit of score, until the placements show better
_SHARPNESSES = _SHARPNESS * 2 ** np.linspace(-1.5, 1.5, 13)


def _bumps(xy: Points, centres: Points, sites: Sites) -> Table:
    return np.exp(-cdist(xy, centres, "sqeuclidean") / (2 * (_BUMP * sites.scatter) ** 2))


def targets(sites: Sites) -> Table:
    """A bump around each site, centred so that a site gains nothing from its size alone."""
    table = _bumps(sites.xy, sites.centres, sites)
    table[np.arange(len(table)), sites.labels] = 1
    return table - table.mean(axis=0)


class Learner:
    def __init__(self, kernel: Mixture, sites: Sites, rules: Rules) -> None:
        self.sites, self.rules = sites, rules
        self.ridge, self._targets = Ridge(kernel, sites.rows, NOISE), targets(sites)

    @lazy
    def _sharpness(self) -> float:
        """Calibrated on the placed papers, each predicted without itself."""
        labels = self.sites.labels
        rows = np.flatnonzero(np.bincount(labels)[labels] > 2)
        scores = self.ridge.left_out(self._targets)[rows]
        fit = log_softmax(_SHARPNESSES[:, None, None] * scores, axis=2)
        likelihood = np.logaddexp(fit[:, np.arange(len(rows)), labels[rows]], -6).sum(axis=1)
        belief = softmax(likelihood - 2 * np.log(_SHARPNESSES / _SHARPNESS) ** 2)
        return float(belief @ _SHARPNESSES)

    def choose(self, rows: Rows) -> tuple[Rows, Table]:
        """Each paper's likeliest site, and its probability."""
        alike = softmax(self._sharpness * self.ridge.predict(rows, self._targets), axis=1)
        # However plain a paper's topic is, a rule that the user follows can outweigh it.
        odds = np.log(alike + _SURPRISE / len(self.sites)) + self.rules.log_odds(rows)
        return odds.argmax(axis=1), softmax(odds, axis=1).max(axis=1)

    def peaks(self, rows: Rows, chosen: Rows) -> Points:
        """Where in its `chosen` site each paper is likeliest. A mean would fall between islands."""
        blocks = np.array_split(np.arange(len(rows)), len(rows) // _BLOCK + 1)
        return np.vstack([self._peaks(rows[block], chosen[block]) for block in blocks])

    def _peaks(self, rows: Rows, chosen: Rows) -> Points:
        sites, influence = self.sites, self.ridge.influence(rows)
        own = chosen[:, None] == sites.labels
        bumps = _bumps(sites.xy, sites.xy, sites)
        heights = influence @ (bumps - bumps.mean(axis=0))
        xy = sites.xy[np.where(own, heights, -np.inf).argmax(axis=1)]
        for _ in range(2):
            weights = np.maximum(influence, 1e-3 * own) * _bumps(xy, sites.xy, sites) + 1e-12 * own
            xy = weights @ sites.xy / weights.sum(axis=1, keepdims=True)
        return xy
