"""The likely labels of one kind, for every paper of a library and for those that come later."""

from operator import attrgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from zotero_isle.graph.relation import Floats, Rows
from zotero_isle.graph.relations import Relations
from zotero_isle.tagging.calibration import Calibration
from zotero_isle.tagging.evidence import Evidence, Witnesses
from zotero_isle.tagging.filing import Members, examples
from zotero_isle.tagging.ridge import blocks

_record = attrgetter("title", "abstract", "creators", "venue", "year")


class Predictions(NamedTuple):
    """Paper x candidate."""

    label: Rows
    probability: Floats
    sure: NDArray[np.bool_]


class Predictor:
    """`relations` must hide the labels, or every example would give its own away."""

    def __init__(self, relations: Relations, members: Members, labels: list[str]) -> None:
        self.labels = labels
        self._papers, self._row = relations.papers, relations.row
        filed = frozenset().union(*members.values())
        rows = examples(relations, np.array([paper.key in filed for paper in self._papers]))
        self._witnesses = witnesses = Witnesses(relations, rows, [members[each] for each in labels])
        found = _joined([witnesses.on_examples(relations, block) for block in blocks(rows)])
        truth = witnesses.labels[np.repeat(rows, found.label.shape[1]), found.label.ravel()] > 0
        sizes = witnesses.labels.sum(axis=0)
        self._calibration = Calibration(found, truth.reshape(found.label.shape), sizes)
        self._slot = dict(zip(rows.tolist(), range(len(rows)), strict=True))
        self._left_out = found.label, self._calibration.probabilities(found)

    @property
    def predictable(self) -> list[str]:
        return [self.labels[column] for column in np.flatnonzero(self._calibration.predictable)]

    def predict(self, relations: Relations, rows: Rows) -> Predictions:
        """An example keeps its leave-one-out prediction, until its record is edited."""
        slots = np.array([self._slot_of(relations, row) for row in rows])
        label, probability = (each[slots] for each in self._left_out)
        if len(others := np.flatnonzero(slots < 0)):
            for block in blocks(others):
                found = self._witnesses.on_others(relations, rows[block])
                label[block] = found.label
                probability[block] = self._calibration.probabilities(found)
        return Predictions(label, probability, probability >= self._calibration.sure_from)

    def _slot_of(self, relations: Relations, row: int) -> int:
        paper = relations.papers[row]
        old = self._row.get(paper.key, -1)
        return self._slot.get(old, -1) if _record(paper) == _record(self._papers[old]) else -1


def _joined(parts: list[Evidence]) -> Evidence:
    return Evidence(*map(np.concatenate, zip(*parts, strict=True)))
