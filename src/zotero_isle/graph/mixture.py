"""Several relations added up."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from zotero_isle.graph.relation import Floats, Relation, Rows


@dataclass(frozen=True)
class Mixture:
    count: int  # of papers
    parts: Mapping[str, Relation]
    weights: Mapping[str, float]

    def _weighted(self) -> list[tuple[np.float32, Relation]]:
        return [
            (np.float32(w), self.parts[name])
            for name, w in self.weights.items()
            if w and name in self.parts
        ]

    def between(self, rows: Rows | None, columns: Rows) -> Floats:
        total = np.zeros((self.count if rows is None else len(rows), len(columns)), np.float32)
        for weight, part in self._weighted():
            total += weight * part.between(rows, columns)
        return total

    def apply(self, columns: Rows, coefficients: Floats) -> Floats:
        total = np.zeros((self.count, coefficients.shape[1]), np.float32)
        for weight, part in self._weighted():
            total += part.apply(columns, weight * coefficients.astype(np.float32))
        return total

    @property
    def own(self) -> Floats:
        return sum((w * part.own for w, part in self._weighted()), np.zeros(self.count, np.float32))
