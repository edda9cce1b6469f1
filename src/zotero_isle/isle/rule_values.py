"""Whatever a site's rule could be about: an author, a venue, a tag, a period."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from zotero_isle.graph.kinds import KINDS
from zotero_isle.graph.relation import SparseRelation
from zotero_isle.graph.relations import Relations
from zotero_isle.isle.ridge import Table

# The odds, before any placement, that a site follows a rule of each kind.
ODDS = {
    "author": 0.002,
    "venue": 0.002,
    "year": 0.002,
    "type": 0.001,
    "keywords": 0.0002,
    "tags": 0.002,
    "collections": 0.02,
}
_PERCENTILES = (1, 2, 3, 4, 5, 6.5, 8, 10, 13, 16, 20, 25, 30, 40, 50, 60, 70, 80, 85, 90, 95)
_COMMONEST = 0.7


@dataclass(frozen=True)
class Values:
    held: sparse.csr_array  # papers by values
    share: Table  # of the library that holds each value
    odds: Table
    shown: NDArray[np.str_]  # the name of its relation, for users

    @classmethod
    def of(cls, relations: Relations, kinds: Collection[str]) -> Self:
        held = {
            name: part.matrix.astype(bool)
            for name, part in relations.direct.items()
            if name in kinds and isinstance(part, SparseRelation)
        }
        if "year" in held:
            held["year"] = _periods(np.array([p.year or np.nan for p in relations.papers]))
        blocks, odds, shown = [sparse.csr_array((len(relations), 0))], [np.empty(0)], []
        for name, matrix in held.items():
            counts = np.bincount(matrix.indices, minlength=matrix.shape[1])
            useful = np.flatnonzero((counts > 1) & (counts < _COMMONEST * len(relations)))
            # One paper is no evidence for its own author: common values are likelier rules.
            chance = counts / max(counts.sum(), len(relations))
            blocks.append(matrix[:, useful])
            odds.append(
                ODDS[name]
                * (np.full(len(counts), 1 / len(counts)) if name == "year" else chance)[useful]
            )
            shown += [KINDS[name].shown] * len(useful)
        matrix = sparse.hstack(blocks, format="csr", dtype=np.float32)
        return cls(
            matrix,
            matrix.sum(axis=0).astype(float) / max(len(relations), 1),
            np.concatenate(odds),
            np.array(shown, str),
        )


def _periods(years: Table) -> sparse.csr_array:
    """Before and since each of some years, and each decade."""
    known = years[~np.isnan(years)]
    if not len(known):
        return sparse.csr_array((len(years), 1))
    cuts, decades = np.unique(np.percentile(known, _PERCENTILES)), np.unique(known // 10)[-15:]
    distinct, index = np.unique(years, return_inverse=True)
    each = distinct[:, None]
    return sparse.csr_array(np.hstack([each < cuts, each >= cuts, each // 10 == decades]))[index]
