"""Each paper's most similar papers: exact in a small library, approximate in a large one."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from zotero_isle.graph.relation import Floats, Relation, Rows

_CELL = 400  # papers searched for at once
_CANDIDATES = 2000  # papers that they are compared with
_CLUES = 8  # their weight beside closeness in the sketch
_BLOCK = 4_000_000  # similarities held at once


def largest(values: Floats, count: int) -> tuple[Rows, Floats]:
    """The columns and values of each row's `count` largest, in descending order."""
    count = min(count, values.shape[1])
    columns = np.argpartition(values, -count, axis=1)[:, values.shape[1] - count :]
    order = np.argsort(-np.take_along_axis(values, columns, 1), axis=1, kind="stable")
    columns = np.take_along_axis(columns, order, 1)
    return columns, np.take_along_axis(values, columns, 1)


@dataclass(frozen=True)
class Neighbours:
    """Most similar first. A similarity of 0 marks an empty slot."""

    rows: Rows
    similarity: Floats

    @classmethod
    def search(
        cls, similarity: Relation, sketch: Floats, count: int, clues: sparse.csr_array | None = None
    ) -> Self:
        """Papers that lie together in the low-rank `sketch` are compared with those around them.

        So are those that share `clues` with them: rare attributes, which a sketch loses.
        """
        size = len(sketch)
        found = cls(np.zeros((size, count), np.intp), np.zeros((size, count), np.float32))
        holders = None if clues is None or size <= _CANDIDATES else clues.T.tocsr()
        for cell in _cells(sketch, np.arange(size)):
            closeness = sketch @ sketch[cell].mean(axis=0)
            if clues is not None and holders is not None:
                shared, most = clues[cell] @ holders, np.zeros(size, np.float32)
                np.maximum.at(most, shared.indices, shared.data)
                closeness += _CLUES * most
            closeness[cell] = np.inf
            around = np.sort(largest(closeness[None], _CANDIDATES)[0][0])
            found._fill(cell, around, similarity.between(cell, around))
        return found

    def updated(self, mixed: Relation, sources: Rows) -> Self:
        """Row i was the old row `sources[i]`, or is fresh where that is -1."""
        kept, fresh = np.flatnonzero(sources >= 0), np.flatnonzero(sources < 0)
        renumbered = np.full(len(self.rows), -1)
        renumbered[sources[kept]] = kept
        rows = renumbered[self.rows[sources]]
        found = type(self)(np.maximum(rows, 0), self.similarity[sources] * (rows >= 0))
        found._close_gaps(np.flatnonzero((rows < 0).any(axis=1)))
        for block in np.array_split(fresh, len(fresh) * len(sources) // _BLOCK + 1):
            if len(block):
                similarity = mixed.between(None, block)
                found._offer(kept, block, similarity[kept])
                found._fill(block, np.arange(len(sources)), similarity.T.copy())
        return found

    def _close_gaps(self, rows: Rows) -> None:
        columns, self.similarity[rows] = largest(self.similarity[rows], self.rows.shape[1])
        self.rows[rows] = np.take_along_axis(self.rows[rows], columns, 1)

    def _fill(self, rows: Rows, candidates: Rows, similarity: Floats) -> None:
        similarity[np.arange(len(rows)), np.searchsorted(candidates, rows)] = 0
        columns, values = largest(similarity, self.rows.shape[1])
        self.similarity[rows] = 0
        self.rows[rows, : columns.shape[1]] = candidates[columns]
        self.similarity[rows, : columns.shape[1]] = np.maximum(values, 0)

    def _offer(self, rows: Rows, candidates: Rows, similarity: Floats) -> None:
        better = similarity.max(axis=1) > self.similarity[rows].min(axis=1)
        rows, similarity = rows[better], similarity[better]
        choices = np.hstack([self.rows[rows], np.broadcast_to(candidates, similarity.shape)])
        columns, values = largest(
            np.hstack([self.similarity[rows], similarity]), self.rows.shape[1]
        )
        self.rows[rows], self.similarity[rows] = np.take_along_axis(choices, columns, 1), values

    def graph(self, count: int) -> sparse.csr_array:
        """Row i holds the `count` neighbours of paper i."""
        rows, slots = np.nonzero(self.similarity[:, :count])
        cells = (rows, self.rows[rows, slots])
        return sparse.csr_array((self.similarity[rows, slots], cells), (len(self.rows),) * 2)


def _cells(sketch: Floats, rows: Rows) -> Iterator[Rows]:
    """Halve along the main axis until few papers are left; equal papers cannot unbalance it."""
    if len(rows) <= _CELL:
        yield from [rows] if len(rows) else []
        return
    points = sketch[rows] - sketch[rows].mean(axis=0)
    axis = points[0]
    for _ in range(6):
        axis = np.sign(points @ axis) @ points
    cells = -(-len(rows) // _CELL)  # a cell costs the same however full it is
    for half in np.split(
        rows[np.argsort(points @ axis, kind="stable")], [len(rows) * (cells // 2) // cells]
    ):
        yield from _cells(sketch, half)
