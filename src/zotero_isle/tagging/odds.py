"""Naive Bayes: what all of a paper's words say for a label, where no single one gives it away."""

import numpy as np
from scipy import sparse

from zotero_isle.graph.relation import Floats, Rows
from zotero_isle.graph.relations import Relations
from zotero_isle.tagging.rules import attributes

SMOOTHING = 0.3  # so much of each word is taken to be spread evenly over the labels


class WordOdds:
    def __init__(self, relations: Relations, examples: Rows, labels: sparse.csr_array) -> None:
        words = attributes(relations, "words", examples)
        self._together = words.T.tocsr() @ labels[examples]
        self._together.sort_indices()
        self._totals, self._usual = words.sum(axis=0), labels[examples].mean(axis=0)

    def scores(self, relations: Relations, rows: Rows, label: Rows, own: Floats | None) -> Floats:
        """For each candidate `label`. Examples pass their `own` labels, to be left out."""
        words = attributes(relations, "words", rows)[:, : len(self._totals)].tocoo()
        scores = np.zeros(label.shape, np.float32)
        if not words.nnz:
            return scores
        total = self._totals[words.col] - (0 if own is None else words.data)
        for slot in range(label.shape[1]):
            column = label[words.row, slot]
            together = self._together[words.col, column]
            if own is not None:
                together -= words.data * own[words.row, column]
            lift = (together.clip(0) / self._usual[column] + SMOOTHING) / (total + SMOOTHING)
            scores[:, slot] = np.bincount(words.row, words.data * np.log(lift), len(rows))
        return scores
