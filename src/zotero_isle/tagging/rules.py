"""Telltale attributes: a word or an author whose papers nearly all have one label."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from zotero_isle.graph.relation import Floats, Rows, SparseRelation
from zotero_isle.graph.relations import Relations

WEAKEST = 0.05


class Rule(NamedTuple):
    doubt: float  # counter-examples taken for granted
    power: float  # the higher, the more the best attribute counts against the sum of all


RULES = {"words": Rule(5, 4), "spelling": Rule(5, 4), "author": Rule(1, 2)}


def attributes(relations: Relations, name: str, rows: Rows) -> sparse.csr_array:
    part = relations.direct[name]
    assert isinstance(part, SparseRelation)
    return part.matrix[rows]


class Rules:
    """For one relation, how much more often than usual each attribute goes with each label."""

    def __init__(
        self, relations: Relations, name: str, examples: Rows, labels: sparse.csr_array
    ) -> None:
        self._name, self._rule = name, RULES[name]
        holders = attributes(relations, name, examples).sign()
        together = (labels[examples].T.tocsr() @ holders).tocoo()
        totals = holders.sum(axis=0)[together.col]
        usual = labels[examples].mean(axis=0).astype(np.float32)[together.row]

        def table(fewer_with: int, fewer_in_all: int) -> sparse.csr_array:
            total = totals - fewer_in_all
            excess = (together.data - fewer_with - total * usual) / (total + self._rule.doubt)
            kept = excess > WEAKEST
            cells = together.col[kept], together.row[kept]
            return sparse.csr_array((excess[kept] ** self._rule.power, cells), together.shape[::-1])

        # An example must not vouch for itself, so it gets the counts without it.
        self._whole, self._less_a_miss, self._less_a_hit = table(0, 0), table(0, 1), table(1, 1)

    def scores(self, relations: Relations, rows: Rows) -> Floats:
        return self._applied(attributes(relations, self._name, rows), self._whole)

    def left_out(self, relations: Relations, rows: Rows, labels: Floats) -> Floats:
        held = attributes(relations, self._name, rows)
        hit, miss = self._applied(held, self._less_a_hit), self._applied(held, self._less_a_miss)
        return np.where(labels, hit, miss)

    def _applied(self, held: sparse.csr_array, table: sparse.csr_array) -> Floats:
        known = held[:, : table.shape[0]]  # imports bring new attributes
        return (known @ table).power(1 / self._rule.power).toarray()
