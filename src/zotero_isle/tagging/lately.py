"""What the user was filing in the months before a paper came: people collect a subject at a time.

Papers of its own day, or later, do not count. They would predict a filed paper all too well, and
the next import, which comes before any of them is filed, not at all.
"""

import numpy as np
from scipy import sparse

from zotero_isle.graph.attributes import day_added
from zotero_isle.graph.relation import Floats, Rows
from zotero_isle.graph.relations import Relations

DAYS = 90
_STRIDE = 10_000_000  # more days than a date can have, so that (label, day) sorts as one number


def _days(relations: Relations, rows: Rows) -> Rows:
    """0 for a paper without a date."""
    return np.array([day_added(relations.papers[row]) or 0 for row in rows], np.int64)


def _count_before(ordered: Rows, day: Rows) -> Rows:
    return np.searchsorted(ordered, day) - np.searchsorted(ordered, day - DAYS)


class Lately:
    def __init__(self, relations: Relations, examples: Rows, labels: sparse.csr_array) -> None:
        days = _days(relations, examples)
        dated = labels[examples[days > 0]].tocoo()
        days = days[days > 0]
        self._days = np.sort(days)
        self._filings = np.sort(dated.col.astype(np.int64) * _STRIDE + days[dated.row])
        self._usual = dated.sum(axis=0) / max(len(days), 1)

    def scores(self, relations: Relations, rows: Rows, label: Rows) -> Floats:
        """How much more than usual of the papers just before have each candidate `label`."""
        day = _days(relations, rows)[:, None]
        papers = _count_before(self._days, day)
        with_label = _count_before(self._filings, label.astype(np.int64) * _STRIDE + day)
        return (with_label - papers * self._usual[label]) / (papers + 1)
