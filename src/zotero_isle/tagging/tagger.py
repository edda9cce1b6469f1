"""Suggestions of the user's own tags and collections."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from zotero_isle.errors import IsleError
from zotero_isle.graph.conventions import Conventions
from zotero_isle.graph.novelty import NOVEL
from zotero_isle.graph.relation import Rows
from zotero_isle.graph.relations import Relations
from zotero_isle.library.paper import Paper
from zotero_isle.tagging.calibration import Mask
from zotero_isle.tagging.filing import FEWEST_EXAMPLES, KINDS, Kind, Members, members_of
from zotero_isle.tagging.predictor import Predictions, Predictor
from zotero_isle.tagging.reasons import reason

LEAST_PROBABILITY = 0.01
LEAST_LACKING = 0.1
LIBRARY_DRIFT = 0.1  # the share of all filing that may change before it is learned again
LABEL_DRIFT = 0.25  # and the share of one label's, where that label is asked about


@dataclass(frozen=True)
class Suggestion:
    name: str
    probability: float
    sure: bool
    kind: Kind
    value: str  # the tag's name, or the collection's key
    _explain: Callable[[], str] = field(repr=False, compare=False)

    @cached_property
    def reason(self) -> str:
        return self._explain()


class Lacking(NamedTuple):
    key: str
    probability: float
    sure: bool


class Learned(NamedTuple):
    members: Members
    conventions: Conventions  # the same for as long as the relations keep their columns
    parts: frozenset[str]
    predictor: Predictor | None  # None if no label has enough examples


class Tagger:
    """Cheap to construct: it learns when first asked, or in `prepare`."""

    def __init__(self, relations: Relations) -> None:
        self.relations = relations
        self._learned: dict[Kind, Learned] = {}
        self._checked: dict[Kind, Learned] = {}
        self._tables: dict[Kind, tuple[Predictor, Predictions]] = {}

    def updated(self, relations: Relations) -> "Tagger":
        """A tagger for later relations, which goes on with what this one has learned."""
        later = Tagger(relations)
        later._learned = self._learned  # shared, so that a `prepare` under way still counts
        return later

    def prepare(self) -> None:
        """Learn now what is new, so that no question has to wait. Safe on any thread."""
        for kind in KINDS:
            self._predictor(kind, *self._members[kind])

    def suggest(self, key: str) -> list[Suggestion]:
        """The tags and collections that a paper does not have, likeliest first."""
        if key not in self.relations.row:
            raise IsleError(f"There is no paper {key} in this library. Sync, then try again.")
        row = self.relations.row[key]
        found = [suggestion for kind in KINDS for suggestion in self._suggest(kind, row)]
        return sorted(found, key=lambda suggestion: -suggestion.probability)

    def lacking(self, kind: Kind, value: str) -> list[Lacking]:
        """The papers that probably belong under a tag or collection, likeliest first."""
        if value not in self._members[kind] or not (predictor := self._predictor(kind, value)):
            return []
        if value not in predictor.labels:
            return []
        papers = self.relations.papers
        if self._tables.get(kind, [None])[0] is not predictor:
            everything = predictor.predict(self.relations.unlabelled, np.arange(len(papers)))
            self._tables[kind] = predictor, everything
        label, probability, sure = self._tables[kind][1]
        likely = (label == predictor.labels.index(value)) & (probability >= LEAST_LACKING)
        likely[[row for row in likely.nonzero()[0] if value in self._held(papers[row], kind)]] = (
            False
        )
        rows, sure = likely.nonzero()[0], sure[likely]
        sure[sure] = self._are_familiar(rows[sure])
        keys = [papers[row].key for row in rows]
        found = map(Lacking, keys, probability[likely].tolist(), sure.tolist())
        return sorted(found, key=lambda each: -each.probability)

    def predictable(self, kind: Kind) -> list[str]:
        """The tag names or collection keys that can be suggested at all."""
        predictor = self._predictor(kind)
        labels = predictor.predictable if predictor else []
        return [label for label in labels if self._has_examples(kind, label)]

    def _suggest(self, kind: Kind, row: int) -> list[Suggestion]:
        if not (predictor := self._predictor(kind)):
            return []
        relations, members = self.relations.unlabelled, self._members[kind]
        held, found = self._held(relations.papers[row], kind), []
        rows = np.array([row])
        columns, probabilities, sures = (each[0] for each in predictor.predict(relations, rows))
        if sures.any():
            sures &= self._are_familiar(rows)
        for column, probability, sure in zip(
            columns, probabilities.tolist(), sures.tolist(), strict=True
        ):
            value = predictor.labels[column]
            if (
                probability >= LEAST_PROBABILITY
                and value not in held
                and self._has_examples(kind, value)
            ):
                explain = partial(reason, relations, row, members[value])
                name = self._name(kind, value)
                found.append(Suggestion(name, probability, sure, kind, value, explain))
        return found

    def _are_familiar(self, rows: Rows) -> Mask:
        """The calibration says nothing of papers unlike any that it has seen."""
        return self.relations.unlabelled.novelty(rows) < NOVEL

    def _held(self, paper: Paper, kind: Kind) -> list[str]:
        if kind == "tag":
            return [tag.name for tag in paper.tags]
        return self.relations.context.with_parents(paper.collections)

    def _name(self, kind: Kind, value: str) -> str:
        collections = self.relations.context.collections
        return collections[value].name if kind == "collection" and value in collections else value

    def _has_examples(self, kind: Kind, label: str) -> bool:
        return len(self._members[kind].get(label, ())) >= FEWEST_EXAMPLES

    @cached_property
    def _members(self) -> dict[Kind, Members]:
        members = {kind: members_of(self.relations.papers, kind) for kind in KINDS}
        if known := self.relations.context.collections:  # a paper may still name a trashed one
            members["collection"] = {k: v for k, v in members["collection"].items() if k in known}
        return members

    def _predictor(self, kind: Kind, *asked: str) -> Predictor | None:
        """What was learned before, unless the library or the `asked` labels have changed much."""
        members = self._members[kind]
        learned = self._checked.get(kind)
        if learned is None or learned is not self._learned.get(kind):
            learned = self._learned.get(kind)
            learned = learned if learned and self._still_fits(learned, members) else None
        asked = tuple(label for label in asked if self._has_examples(kind, label))
        if learned is None or any(_has_drifted(learned.members, members, each) for each in asked):
            learned = self._learned[kind] = self._learn(kind)
        self._checked[kind] = learned
        return learned.predictor

    def _still_fits(self, learned: Learned, members: Members) -> bool:
        if learned.predictor is None:
            return False  # finding that out again costs nothing
        relations, old, empty = self.relations.unlabelled, learned.members, frozenset[str]()
        changes = sum(len(old.get(k, empty) ^ members.get(k, empty)) for k in {*old, *members})
        return (
            learned.conventions is relations.context.conventions
            and learned.parts == relations.direct.keys()
            and changes <= LIBRARY_DRIFT * sum(map(len, old.values()))
        )

    def _learn(self, kind: Kind) -> Learned:
        members, conventions = self._members[kind], self.relations.context.conventions
        labels = [label for label in members if self._has_examples(kind, label)]
        if not labels:
            return Learned(members, conventions, frozenset(), None)
        relations = self.relations.unlabelled
        predictor = Predictor(relations, members, labels)
        return Learned(members, conventions, frozenset(relations.direct), predictor)


def _has_drifted(old: Members, new: Members, label: str) -> bool:
    before = old.get(label, frozenset())
    return len(before) < FEWEST_EXAMPLES or len(before ^ new[label]) > LABEL_DRIFT * len(before)
