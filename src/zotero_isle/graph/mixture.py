"""Several relations added up."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from zotero_isle.graph.products import products
from zotero_isle.graph.relation import Floats, Relation, Rows, SparseRelation

_RARE = 60  # papers


@dataclass(frozen=True)
class Mixture:
    count: int  # of papers
    parts: Mapping[str, Relation]
    weights: Mapping[str, float]

    def _weighted(self) -> list[tuple[np.float32, Relation]]:
        weights = ((self.weights.get(name), part) for name, part in self.parts.items())
        return [(np.float32(weight), part) for weight, part in weights if weight]

    def between(self, rows: Rows | None, columns: Rows) -> Floats:
        if rows is None and len(columns) == 1:
            return self.apply(columns, np.ones((1, 1), np.float32))
        parts = self._weighted()
        joined = [(weight, part) for weight, part in parts if isinstance(part, SparseRelation)]
        total = _joined(joined, np.arange(self.count) if rows is None else rows, columns)
        for weight, part in parts:
            if not isinstance(part, SparseRelation):
                total += weight * part.between(rows, columns)
        return total

    def apply(self, columns: Rows, coefficients: Floats) -> Floats:
        total = np.zeros((self.count, coefficients.shape[1]), np.float32)
        for weight, part in self._weighted():
            total += part.apply(columns, weight * coefficients.astype(np.float32))
        return total

    def rare_attributes(self) -> sparse.csr_array:
        """Those that only a few papers share, weighted so that products add up as they do here."""
        blocks = [sparse.csr_array((self.count, 0), dtype=np.float32)]
        for weight, part in self._weighted():
            if isinstance(part, SparseRelation):
                holders = np.bincount(part.matrix.indices, minlength=part.matrix.shape[1])
                blocks.append(np.sqrt(weight) * part.matrix[:, (holders > 1) & (holders <= _RARE)])
        return sparse.hstack(blocks, format="csr")


def _joined(parts: list[tuple[np.float32, SparseRelation]], rows: Rows, columns: Rows) -> Floats:
    """The sum of sparse relations as one product, with their attributes side by side."""
    if not parts:
        return np.zeros((len(rows), len(columns)), np.float32)
    left = sparse.hstack([part.matrix[rows] for _, part in parts], format="csr")
    right = sparse.hstack([weight * part.matrix[columns] for weight, part in parts], format="csr")
    total = products(left, right)
    total += (
        np.hstack([part.centring[0][rows] for _, part in parts])
        @ np.hstack([weight * part.centring[1][columns] for weight, part in parts]).T
    )
    return total
