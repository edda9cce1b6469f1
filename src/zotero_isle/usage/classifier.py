"""Naive Bayes over pairs of documents, with the m-estimate."""

from collections.abc import Iterable, Sequence
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

Features = Sequence[int]  # of this document (4), of the other (4), and their proximity
Table = NDArray[np.float64]

M, P0 = 5, 0.25
EDITED, OTHER_EDITED = 3, 7
_FEATURES, _VALUES = 9, 5


class Kind(StrEnum):
    NONE = "none"
    COMMON = "common"  # both served the task
    CONSULTED = "consulted"  # the other was consulted while this one was edited
    INFORMED = "informed"  # this one was consulted while the other was edited

    @property
    def reversed(self) -> "Kind":
        return {Kind.CONSULTED: Kind.INFORMED, Kind.INFORMED: Kind.CONSULTED}.get(self, self)


KINDS = list(Kind)

# The prior is 200 imagined pairs. Rows are percentages over the quartiles of viewing time, of span
# and of views, and over browsed and edited; proximity is interleaved, then near to far.
_ANY = ((45, 25, 17, 13), (40, 25, 20, 15), (60, 15, 15, 10), (85, 15))
_READ = ((5, 25, 35, 35), (10, 25, 30, 35), (40, 15, 20, 25), (85, 15))
_WRITTEN = ((5, 15, 30, 50), (5, 15, 30, 50), (20, 15, 25, 40), (0, 100))
_PRIOR = {
    Kind.NONE: (155, (*_ANY, *_ANY, (15, 15, 20, 23, 27))),
    Kind.COMMON: (25, (*_READ, *_READ, (45, 25, 15, 10, 5))),
    Kind.CONSULTED: (10, (*_WRITTEN, *_READ, (70, 15, 8, 5, 2))),
    Kind.INFORMED: (10, (*_READ, *_WRITTEN, (70, 15, 8, 5, 2))),
}


class Classifier:
    def __init__(self, examples: Iterable[tuple[Features, Kind]] = (), prior: bool = True) -> None:
        self._pairs = np.zeros(len(KINDS))
        self._counts = np.zeros((len(KINDS), _FEATURES, _VALUES))
        for kind, (pairs, rows) in _PRIOR.items() if prior else ():
            self._pairs[KINDS.index(kind)] = pairs
            for feature, shares in enumerate(rows):
                counts = pairs * np.array(shares) / 100
                self._counts[KINDS.index(kind), feature, : len(shares)] = counts
        for features, kind in examples:
            self._pairs[KINDS.index(kind)] += 1
            self._counts[KINDS.index(kind), np.arange(_FEATURES), list(features)] += 1

    def posterior(self, pairs: Sequence[Features]) -> Table:
        """A row for each pair, with a column for each of KINDS."""
        features = np.array(pairs, dtype=np.intp).reshape(-1, _FEATURES)
        likelihoods = (self._counts + M * P0) / (self._pairs + M)[:, None, None]
        joint = self._pairs * likelihoods[:, np.arange(_FEATURES), features].prod(axis=2).T
        # However likely, a reference needs a document that was edited.
        joint[:, KINDS.index(Kind.CONSULTED)] *= features[:, EDITED]
        joint[:, KINDS.index(Kind.INFORMED)] *= features[:, OTHER_EDITED]
        return joint / joint.sum(axis=1, keepdims=True)
