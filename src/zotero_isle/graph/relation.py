"""One relation: papers by attributes, whose product with itself is never formed whole."""

from dataclasses import dataclass, replace
from typing import Protocol, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from zotero_isle.graph.attributes import Attributes
from zotero_isle.graph.lazy import lazy
from zotero_isle.graph.products import products

Floats = NDArray[np.float32]
Rows = NDArray[np.intp]


class Relation(Protocol):
    """A centred cosine similarity. A paper without the attribute is 0 to every other."""

    def between(self, rows: Rows | None, columns: Rows) -> Floats:
        """Similarities of `rows` (None for all papers) to `columns`."""

    def apply(self, columns: Rows, coefficients: Floats) -> Floats:
        """`between(None, columns) @ coefficients`, without the matrix in between."""


def unit_rows(matrix: Floats) -> Floats:
    return matrix / np.maximum(np.linalg.norm(matrix, axis=1, keepdims=True), 1e-6)


def merged_order(sources: Rows, old_count: int) -> Rows:
    """Indexes into the old rows followed by the fresh ones, which are -1 in `sources`."""
    return np.where(sources >= 0, sources, old_count + np.cumsum(sources < 0) - 1)


@dataclass(frozen=True)
class DenseRelation:
    features: Floats

    def between(self, rows: Rows | None, columns: Rows) -> Floats:
        return (self.features if rows is None else self.features[rows]) @ self.features[columns].T

    def apply(self, columns: Rows, coefficients: Floats) -> Floats:
        return self.features @ (self.features[columns].T @ coefficients)


@dataclass(frozen=True)
class VectorRelation:
    """Unit vectors, or zeros for a paper without one. They are centred without being copied."""

    vectors: Floats
    centre: Floats

    @classmethod
    def of(cls, vectors: Floats) -> Self:
        sample = vectors[:: len(vectors) // 2000 + 1]
        return cls(vectors, sample.sum(axis=0) / np.float32(sample.any(axis=1).sum() + 1))

    def _centred(self, rows: Rows) -> Floats:
        vectors = self.vectors[rows]
        return unit_rows(vectors - self.centre) * vectors.any(axis=1, keepdims=True)

    @lazy
    def _scale(self) -> Floats:
        own = np.einsum("ij,ij->i", self.vectors, self.vectors)
        squares = own - 2 * (self.vectors @ self.centre) + self.centre @ self.centre
        return ((own > 0) / np.sqrt(np.maximum(squares, 1e-6)))[:, None]

    def _times(self, directions: Floats) -> Floats:
        return (self.vectors @ directions - self.centre @ directions) * self._scale

    def between(self, rows: Rows | None, columns: Rows) -> Floats:
        directions = self._centred(columns).T
        return self._times(directions) if rows is None else self._centred(rows) @ directions

    def apply(self, columns: Rows, coefficients: Floats) -> Floats:
        return self._times(self._centred(columns).T @ coefficients)


@dataclass(frozen=True)
class SparseRelation:
    """IDF-weighted unit rows. The weights and the centre stay as they were first measured."""

    matrix: sparse.csr_array
    ids: NDArray[np.uint64]  # sorted
    columns: Rows  # of each of `ids`
    idf: Floats  # by column
    centre: Floats  # by column

    @classmethod
    def of(cls, found: Attributes, count: int) -> Self:
        ids, columns = np.unique(found.ids, return_inverse=True)
        counts = _counts(found, columns, (count, len(ids)))
        present = np.count_nonzero(np.diff(counts.indptr))
        papers_with = np.bincount(counts.indices, minlength=len(ids))
        idf = (1 + np.log((1 + count) / (1 + papers_with))).astype(np.float32)
        matrix = _weighted(counts, idf)
        centre = (matrix.sum(axis=0) / (present + 1)).astype(np.float32)
        return cls(matrix, ids, np.arange(len(ids)), idf, centre)

    def updated(self, sources: Rows, fresh: Attributes) -> Self:
        """Row i is the old row `sources[i]`, or where that is -1, the next one of `fresh`."""
        grown = self._knowing(np.unique(fresh.ids))
        shape = (int(np.count_nonzero(sources < 0)), len(grown.ids))
        counts = _counts(fresh, grown.columns[np.searchsorted(grown.ids, fresh.ids)], shape)
        old = self.matrix
        wide = sparse.csr_array((old.data, old.indices, old.indptr), (old.shape[0], shape[1]))
        matrix = sparse.vstack([wide, _weighted(counts, grown.idf)], format="csr")
        order = merged_order(sources, old.shape[0])
        in_order = np.array_equal(order, np.arange(matrix.shape[0]))
        return replace(grown, matrix=matrix if in_order else matrix[order])

    def _knowing(self, ids: NDArray[np.uint64]) -> Self:
        at = np.searchsorted(self.ids, ids)
        unseen = np.searchsorted(self.ids, ids, side="right") == at
        count = np.count_nonzero(unseen)
        rarest = self.idf.max(initial=1)
        return replace(
            self,
            ids=np.insert(self.ids, at[unseen], ids[unseen]),
            columns=np.insert(self.columns, at[unseen], len(self.ids) + np.arange(count)),
            idf=np.append(self.idf, np.full(count, rarest, np.float32)),
            centre=np.append(self.centre, np.zeros(count, np.float32)),
        )

    @lazy
    def centring(self) -> tuple[Floats, Floats]:
        """Factors whose product, added to the plain cosines, centres them."""
        present = (np.diff(self.matrix.indptr) > 0).astype(np.float32)
        offset = present * (self.centre @ self.centre) / 2 - self.matrix @ self.centre
        return np.column_stack([offset, present]), np.column_stack([present, offset])

    def between(self, rows: Rows | None, columns: Rows) -> Floats:
        left, right = self.centring
        matrix, left = (self.matrix, left) if rows is None else (self.matrix[rows], left[rows])
        return products(matrix, self.matrix[columns]) + left @ right[columns].T

    def apply(self, columns: Rows, coefficients: Floats) -> Floats:
        left, right = self.centring
        chosen = self.matrix[columns]
        if coefficients.shape[1] == 1:
            plain = self.matrix @ (chosen.T @ coefficients)
        else:
            used = np.unique(chosen.indices)
            plain = self.matrix[:, used] @ (chosen[:, used].T @ coefficients)
        return plain + left @ (right[columns].T @ coefficients)


def _counts(found: Attributes, columns: Rows, shape: tuple[int, int]) -> sparse.csr_array:
    cells = (found.rows.astype(np.int32), columns.astype(np.int32))
    counts = sparse.csr_array((found.counts, cells), shape, dtype=np.float32)
    counts.eliminate_zeros()
    return counts


def _weighted(counts: sparse.csr_array, idf: Floats) -> sparse.csr_array:
    values = np.minimum(counts.data, 1 + np.log(np.maximum(counts.data, 1))) * idf[counts.indices]
    rows = np.repeat(np.arange(counts.shape[0]), np.diff(counts.indptr))
    values /= np.sqrt(np.bincount(rows, values**2, counts.shape[0]))[rows]
    return sparse.csr_array((values, counts.indices, counts.indptr), counts.shape)
