"""What has been learned about one library, and the learners that are made from it."""

from collections.abc import Collection

from zotero_isle.graph.lazy import lazy
from zotero_isle.graph.mixture import Mixture
from zotero_isle.graph.relations import Relations
from zotero_isle.isle import criteria
from zotero_isle.isle.criteria import Weights
from zotero_isle.isle.learner import Learner, targets
from zotero_isle.isle.method import Rows
from zotero_isle.isle.rule_values import ODDS, Values
from zotero_isle.isle.rules import Rules
from zotero_isle.isle.sites import Sites

ANCHORS = 300  # the placed papers that a quick answer is based on


class Knowledge:
    def __init__(
        self, relations: Relations, weights: Weights | None, rule_kinds: Collection[str] = ODDS
    ) -> None:
        self.relations, self.weights, self._rule_kinds = relations, weights, rule_kinds

    @lazy
    def values(self) -> Values:
        return Values.of(self.relations, self._rule_kinds)

    def fit(self, sites: Sites) -> Weights:
        few = sites.thinned(ANCHORS)
        self.weights = weights = criteria.fitted(self.relations, few.rows, targets(few))
        return weights

    def kernel(self, weights: Weights | None = None) -> Mixture:
        count = len(self.relations)
        return Mixture(
            count, self.relations.parts, weights or self.weights or criteria.prior(count)
        )

    def rules(self, sites: Sites) -> Rules:
        return Rules(self.values, sites.rows, sites.labels)

    def learner(self, sites: Sites, first: Rows | None = None, anchors: int = ANCHORS) -> Learner:
        """`first` are the placed papers to keep if there are too many."""
        kernel = self.kernel(self.weights or self.fit(sites))
        return Learner(kernel, sites.thinned(anchors, first), self.rules(sites))
