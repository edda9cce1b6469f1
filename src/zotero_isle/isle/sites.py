"""Sites: the groups that placed papers form, each the beginning of one of the user's islands."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import pdist
from scipy.special import gammaln

from zotero_isle.graph.lazy import lazy
from zotero_isle.isle.method import Layout, Points, Rows
from zotero_isle.isle.seating import extent, quick_tree

_MOST = 48
_SAMPLE = 500
_USUAL_SCATTER = 0.035  # within a site, as a share of the placements' width
_WIDEST_SCATTER = 0.08
_CONVICTION = 3  # how many placements that guess is worth
_CONCENTRATION = 3


@dataclass(frozen=True)
class Sites:
    rows: Rows  # of the placed papers
    xy: Points
    labels: Rows  # numbered from 0, without a gap

    @classmethod
    def natural(cls, layout: Layout) -> Self:
        """Going by the placements alone, since users choose their own scale."""
        rows = np.flatnonzero(layout.placed)
        return cls(rows, layout.xy[rows], _natural_groups(layout.xy[rows]))

    @classmethod
    def meant(cls, layout: Layout) -> Self:
        """The islands that the user saw the papers join, or without those the natural groups."""
        rows = np.flatnonzero(layout.placed)
        if layout.islands is None or (layout.islands[rows] < 0).any():
            return cls.natural(layout)
        return cls(rows, layout.xy[rows], np.unique(layout.islands[rows], return_inverse=True)[1])

    def divided_by(self, other: "Sites") -> Self:
        pairs = self.labels * len(other) + other.labels
        return type(self)(self.rows, self.xy, np.unique(pairs, return_inverse=True)[1])

    @classmethod
    def within(cls, layout: Layout, reach: float) -> Self:
        """Each about `reach` across."""
        rows = np.flatnonzero(layout.placed)
        return cls(rows, layout.xy[rows], _groups_within(layout.xy[rows], reach))

    def __len__(self) -> int:
        return int(self.labels.max(initial=-1)) + 1

    @lazy
    def centres(self) -> Points:
        sums = [np.bincount(self.labels, axis) for axis in self.xy.T]
        return np.column_stack(sums) / np.bincount(self.labels)[:, None]

    @lazy
    def scatter(self) -> float:
        """The standard deviation of placements about their site's centre."""
        squares = np.sum((self.xy - self.centres[self.labels]) ** 2) / 2
        guess = _USUAL_SCATTER * extent(self.xy)
        return float(np.sqrt((squares + guess**2) / (len(self.rows) - len(self) + 1)))

    @property
    def distinct(self) -> bool:
        """Whether these are plainly several tight groups, and not chance gaps in one."""
        return (
            len(self) > 1
            and np.bincount(self.labels).min() > 1
            and self.scatter < 0.05 * extent(self.xy)
        )

    def thinned(self, most: int, first: Rows | None = None) -> Self:
        """About `most` papers: one of each site, the rows `first`, then each site's in turn."""
        priority = self.rows * 0.6180339887 % 1  # fixed, so that one drag changes few of them
        order = np.lexsort((priority, self.labels))
        turn, ranked = np.empty(len(order)), self.labels[order]
        turn[order] = np.arange(len(order)) - np.searchsorted(ranked, ranked)
        if first is not None:
            turn[np.flatnonzero(np.isin(self.rows, first) & (turn > 0))[: most // 3]] = 1
        kept = np.sort(np.argsort(turn + priority)[: max(most, len(self))])
        return type(self)(self.rows[kept], self.xy[kept], self.labels[kept])


def _groups_within(xy: Points, reach: float) -> Rows:
    if len(xy) < 2:
        return np.zeros(len(xy), np.intp)
    # One point stands for each small cell, so that a lone placement is never sampled away.
    cell = reach / 6
    while len(first := np.unique((xy // cell) @ (1, 1j), return_index=True)[1]) > _SAMPLE:
        cell *= 1.3
    if len(first) < 2:
        return np.zeros(len(xy), np.intp)
    labels = fcluster(linkage(pdist(xy[first]), "average"), reach, "distance") - 1
    return np.unique(labels[quick_tree(xy[first]).query(xy)[1]], return_inverse=True)[1]


def _natural_groups(xy: Points) -> Rows:
    """The grouping that best explains the points as round clumps of one size, at any scale."""
    sample = xy[np.random.default_rng(0).permutation(len(xy))[: 3 * _SAMPLE]]
    count, width = len(sample), np.ptp(xy, axis=0).max()
    if count < 2 or width == 0:
        return np.zeros(len(xy), np.intp)
    tree = linkage(pdist(sample / width), "ward")
    sizes = np.concatenate([np.ones(count), tree[:, 3]])
    crowd = gammaln(sizes) - np.log(sizes)
    gained = crowd[count:] - crowd[tree[:, :2].astype(np.intp)].sum(axis=1)
    merges, groups = np.arange(count), np.arange(count, 0, -1)
    scatter, grouping = (np.cumsum([0, *each]) for each in (tree[:, 2] ** 2 / 2, gained))
    # The clumps' centres and their variance are integrated out; groups follow a Dirichlet process.
    shape, rate = _CONVICTION + merges, _CONVICTION * _USUAL_SCATTER**2 + scatter / 2
    evidence = gammaln(shape) - shape * np.log(rate) - merges * np.log(2 * np.pi)
    evidence += grouping + groups * np.log(_CONCENTRATION)
    # Papers strewn evenly over a desk form no clumps, but where each lies still matters.
    allowed = (groups <= _MOST) & (scatter / (2 * count) < _WIDEST_SCATTER**2)
    best = groups[np.where(allowed, evidence, -np.inf).argmax()]
    labels = fcluster(tree, best, "maxclust") - 1
    return np.unique(labels[quick_tree(sample).query(xy)[1]], return_inverse=True)[1]
