"""Suggestions of the user's own tags and collections."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import numpy as np

from zotero_isle.errors import IsleError
from zotero_isle.graph.lazy import lazy
from zotero_isle.graph.novelty import NOVEL
from zotero_isle.graph.relation import Rows
from zotero_isle.graph.relations import Relations
from zotero_isle.tagging.calibration import Mask
from zotero_isle.tagging.filing import KINDS, Kind
from zotero_isle.tagging.learner import Learned, Learner
from zotero_isle.tagging.predictor import Predictions, Predictor
from zotero_isle.tagging.reasons import reason

LEAST_PROBABILITY = 0.01
LEAST_LACKING = 0.1


@dataclass(frozen=True)
class Suggestion:
    name: str
    probability: float
    sure: bool
    kind: Kind
    value: str  # the tag's name, or the collection's key
    _explain: Callable[[], str] = field(repr=False, compare=False)

    @lazy
    def reason(self) -> str:
        return self._explain()


class Lacking(NamedTuple):
    key: str
    probability: float
    sure: bool


class Tagger:
    """Cheap to construct: it learns when first asked, or in `prepare`."""

    def __init__(self, relations: Relations) -> None:
        self.relations = relations
        self._latest: dict[Kind, Learned] = {}
        self._tables: dict[Kind, tuple[Predictor, Predictions]] = {}

    def updated(self, relations: Relations) -> "Tagger":
        """A tagger for later relations, which goes on with what this one has learned."""
        later = Tagger(relations)
        later._latest = self._latest  # shared, so that a `prepare` under way still counts
        return later

    def prepare(self) -> None:
        """Learn now what is new, so that no question has to wait. Safe on any thread."""
        for learner in self._learners.values():
            learner.predictor(learner.labels)

    def suggest(self, key: str) -> list[Suggestion]:
        """The tags and collections that a paper does not have, likeliest first."""
        if key not in self.relations.row:
            raise IsleError(f"There is no paper {key} in this library. Sync, then try again.")
        row = self.relations.row[key]
        found = [suggestion for kind in KINDS for suggestion in self._suggest(kind, row)]
        return sorted(found, key=lambda suggestion: -suggestion.probability)

    def lacking(self, kind: Kind, value: str) -> list[Lacking]:
        """The papers that probably belong under a tag or collection, likeliest first."""
        learner = self._learners[kind]
        if value not in learner.labels or not (predictor := learner.predictor([value])):
            return []
        label, probability, sure = self._table(kind, predictor)
        likely = (label == predictor.labels.index(value)) & (probability >= LEAST_LACKING)
        holders = [row for row in likely.nonzero()[0] if value in self._held(row, kind)]
        likely[holders] = False
        rows, sure = likely.nonzero()[0], sure[likely]
        sure[sure] = self._are_familiar(rows[sure])
        keys = [self.relations.papers[row].key for row in rows]
        found = map(Lacking, keys, probability[likely].tolist(), sure.tolist())
        return sorted(found, key=lambda each: -each.probability)

    def predictable(self, kind: Kind) -> list[str]:
        """The tag names or collection keys that can be suggested at all."""
        learner = self._learners[kind]
        predictor = learner.predictor()
        return [k for k in predictor.predictable if k in learner.labels] if predictor else []

    @lazy
    def _learners(self) -> dict[Kind, Learner]:
        return {kind: Learner(self.relations, kind, self._latest) for kind in KINDS}

    def _suggest(self, kind: Kind, row: int) -> Iterator[Suggestion]:
        learner = self._learners[kind]
        if not (predictor := learner.predictor()):
            return
        hidden, rows, held = self.relations.unlabelled, np.array([row]), self._held(row, kind)
        found = predictor.predict(hidden, rows)
        familiar = bool(found.sure.any() and self._are_familiar(rows)[0])
        for column, probability, sure in zip(*(each[0].tolist() for each in found), strict=True):
            value = predictor.labels[column]
            if probability >= LEAST_PROBABILITY and value in learner.labels and value not in held:
                explain = partial(reason, hidden, row, learner.labels[value])
                name = self._name(kind, value)
                yield Suggestion(name, probability, sure and familiar, kind, value, explain)

    def _table(self, kind: Kind, predictor: Predictor) -> Predictions:
        if kind not in self._tables or self._tables[kind][0] is not predictor:
            rows = np.arange(len(self.relations))
            self._tables[kind] = predictor, predictor.predict(self.relations.unlabelled, rows)
        return self._tables[kind][1]

    def _are_familiar(self, rows: Rows) -> Mask:
        """The calibration says nothing of papers unlike any that it has seen."""
        return self.relations.unlabelled.novelty(rows) < NOVEL

    def _held(self, row: int, kind: Kind) -> list[str]:
        paper = self.relations.papers[row]
        if kind == "tag":
            return [tag.name for tag in paper.tags]
        return self.relations.context.with_parents(paper.collections)

    def _name(self, kind: Kind, value: str) -> str:
        collections = self.relations.context.collections
        return collections[value].name if kind == "collection" and value in collections else value
