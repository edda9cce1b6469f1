"""Kernel ridge regression on a few hundred papers at most."""

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import cho_factor, cho_solve

from zotero_isle.graph.mixture import Mixture
from zotero_isle.graph.relation import Rows

Table = NDArray[np.float64]


class Ridge:
    def __init__(self, kernel: Mixture, anchors: Rows, noise: Table | float) -> None:
        self.kernel, self.anchors = kernel, anchors
        self.gram = kernel.between(anchors, anchors).astype(float)
        self._factor = cho_factor(self.gram + noise * np.eye(len(anchors)), check_finite=False)

    def solve(self, targets: Table) -> Table:
        return cho_solve(self._factor, targets, check_finite=False)

    def predict(self, rows: Rows, targets: Table) -> Table:
        solved = self.solve(targets).astype(np.float32)
        if len(rows) > self.kernel.count / 4:
            return self.kernel.apply(self.anchors, solved)[rows].astype(float)
        return (self.kernel.between(rows, self.anchors) @ solved).astype(float)

    def influence(self, rows: Rows) -> Table:
        """The weight of each anchor in the prediction for each of `rows`."""
        return self.solve(self.kernel.between(self.anchors, rows).astype(float)).T

    def left_out(self, targets: Table) -> Table:
        """What would be predicted for each anchor without it."""
        inverse = self.solve(np.eye(len(targets)))
        return targets - inverse @ targets / np.diag(inverse)[:, None]
