"""For each paper, the labels worth considering and what speaks for each."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from zotero_isle.graph.neighbours import largest
from zotero_isle.graph.relation import Floats, Rows
from zotero_isle.graph.relations import Relations
from zotero_isle.tagging.filing import label_matrix
from zotero_isle.tagging.lately import Lately
from zotero_isle.tagging.odds import WordOdds
from zotero_isle.tagging.ridge import Ridge, kernel
from zotero_isle.tagging.rules import RULES, Rules

CANDIDATES = 16


class Evidence(NamedTuple):
    label: Rows  # paper x candidate
    strength: Floats  # paper x candidate: a plain sum of the witnesses, fitted to nothing
    features: Floats  # paper x candidate x feature


class Witnesses:
    """Views of the examples: a ridge regression, words and authors, neighbours, and recent filing.

    Papers are remembered by key, so `relations` may be an update of those that it learned from.
    """

    def __init__(
        self, relations: Relations, examples: Rows, groups: Sequence[frozenset[str]]
    ) -> None:
        labels = label_matrix(relations, groups)
        self.labels, self._row = labels, relations.row
        self._is_example = np.isin(np.arange(len(relations)), examples)
        self._ridge = Ridge(relations, examples, labels)
        self._landmarks = [relations.papers[row].key for row in self._ridge.landmarks]
        names = [name for name in RULES if name in relations.direct]
        self._rules = [Rules(relations, name, examples, labels) for name in names]
        self._odds = WordOdds(relations, examples, labels) if "words" in names else None
        self._lately = Lately(relations, examples, labels)
        sizes = labels.sum(axis=0)
        self._log_share = np.log(sizes / len(examples))
        self._given = sparse.csr_array(sparse.diags_array(1 / sizes) @ (labels.T @ labels))
        self._given.sort_indices()

    def on_examples(self, relations: Relations, rows: Rows) -> Evidence:
        """The evidence that each would have had as a new import."""
        labels = self.labels[rows].toarray()
        scores = self._ridge.left_out(kernel(relations, rows, self._ridge.landmarks), labels)
        rules = [each.left_out(relations, rows, labels) for each in self._rules]
        return self._gathered(relations, rows, scores, rules, labels)

    def on_others(self, relations: Relations, rows: Rows) -> Evidence:
        landmarks = np.array([relations.row.get(key, -1) for key in self._landmarks])
        scores = (kernel(relations, rows, landmarks) * (landmarks >= 0)) @ self._ridge.coefficients
        rules = [each.scores(relations, rows) for each in self._rules]
        return self._gathered(relations, rows, scores, rules)

    def _gathered(
        self,
        relations: Relations,
        rows: Rows,
        scores: Floats,
        rules: Sequence[Floats],
        own: Floats | None = None,
    ) -> Evidence:
        votes = self._votes(relations, rows)
        label, strength = largest(scores + 0.3 * sum(rules, votes), CANDIDATES)
        score, vote, *others = (
            np.take_along_axis(each, label, 1) for each in (scores, votes, *rules)
        )
        has_abstract = [[bool(relations.abstract(row))] for row in rows]
        columns = [score, vote, np.log(vote + 0.03), *others, self._log_share[label]]
        columns += self._context(label, score)
        columns.append(self._lately.scores(relations, rows, label))
        if self._odds:
            odds = self._odds.scores(relations, rows, label, own)
            columns += [odds, odds - _best_other(odds)]
        features = np.stack(np.broadcast_arrays(*columns, has_abstract), axis=2, dtype=np.float32)
        return Evidence(label, strength, features)

    def _votes(self, relations: Relations, rows: Rows) -> Floats:
        near, papers = relations.neighbour_lists, relations.papers
        distinct, slots = np.unique(near.rows[rows], return_inverse=True)
        voters = np.array([self._row.get(papers[row].key, -1) for row in distinct])[slots]
        weight = near.similarity[rows] ** 2 * ((voters >= 0) & self._is_example[voters])
        weight /= weight.sum(axis=1, keepdims=True) + 1e-3
        cells = np.repeat(np.arange(len(rows)), weight.shape[1]), voters.ravel().clip(0)
        ballots = sparse.csr_array((weight.ravel(), cells), (len(rows), len(self._row)))
        return (ballots @ self.labels).toarray()

    def _context(self, label: Rows, score: Floats) -> list[Floats]:
        """What the paper's other candidates say: labels that go with this one, and its rivals."""
        likely = score.clip(0, 1)
        others = likely[:, :, None] * ~np.eye(label.shape[1], dtype=bool)
        first, second = np.broadcast_arrays(label[:, :, None], label[:, None, :])
        given = self._given[first.ravel(), second.ravel()].reshape(first.shape)
        return [
            np.sqrt(likely),
            np.square(likely),
            likely.sum(axis=1, keepdims=True),
            others.max(axis=1),
            (others * given).sum(axis=1),
            (others * (1 - given)).max(axis=1),
        ]


def _best_other(values: Floats) -> Floats:
    """For each candidate, the highest value among the paper's others."""
    top = np.sort(values, axis=1)[:, -2:]
    return np.where(values == top[:, -1:], top[:, :1], top[:, -1:])
