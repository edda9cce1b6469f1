"""Keeps a predictor in step with a changing library, learning again only when it must."""

from collections.abc import Iterable
from typing import NamedTuple

from zotero_isle.graph.conventions import Conventions
from zotero_isle.graph.relations import Relations
from zotero_isle.tagging.filing import FEWEST_EXAMPLES, Kind, Members, members_of
from zotero_isle.tagging.predictor import Predictor

LIBRARY_DRIFT = 0.1  # the share of all filing that may change before it is learned again
LABEL_DRIFT = 0.25  # and the share of one label's, where that label is asked about
NOBODY: frozenset[str] = frozenset()


class Learned(NamedTuple):
    predictor: Predictor
    members: Members
    conventions: Conventions  # the same for as long as the relations keep their columns
    parts: frozenset[str]


class Learner:
    """For one kind of label and one state of the library. `latest` is shared by all its states."""

    def __init__(self, relations: Relations, kind: Kind, latest: dict[Kind, Learned]) -> None:
        self._relations, self._kind, self._latest = relations, kind, latest
        self._members = members_of(relations.papers, kind)
        if kind == "collection" and (known := relations.context.collections):
            # A paper may still name a collection that is in the trash.
            self._members = {key: keys for key, keys in self._members.items() if key in known}
        self.labels = {k: keys for k, keys in self._members.items() if len(keys) >= FEWEST_EXAMPLES}
        self._checked: Learned | None = None

    def predictor(self, asked: Iterable[str] = ()) -> Predictor | None:
        """None if no label has enough examples. The `asked` labels are held to a stricter test."""
        if not self.labels:
            return None
        learned = self._latest.get(self._kind)
        if (
            learned is None
            or not (learned is self._checked or self._still_fits(learned))
            or any(self._has_drifted(learned.members.get(label, NOBODY), label) for label in asked)
        ):
            learned = self._latest[self._kind] = self._learn()
        self._checked = learned
        return learned.predictor

    def _learn(self) -> Learned:
        hidden = self._relations.unlabelled
        predictor = Predictor(hidden, self._members, list(self.labels))
        return Learned(
            predictor, self._members, hidden.context.conventions, frozenset(hidden.direct)
        )

    def _still_fits(self, learned: Learned) -> bool:
        hidden, old, new = self._relations.unlabelled, learned.members, self._members
        changes = sum(len(old.get(k, NOBODY) ^ new.get(k, NOBODY)) for k in {*old, *new})
        return (
            learned.conventions is hidden.context.conventions
            and learned.parts == hidden.direct.keys()
            and changes <= LIBRARY_DRIFT * sum(map(len, old.values()))
        )

    def _has_drifted(self, before: frozenset[str], label: str) -> bool:
        changes = len(before ^ self.labels[label])
        return len(before) < FEWEST_EXAMPLES or changes > LABEL_DRIFT * len(before)
