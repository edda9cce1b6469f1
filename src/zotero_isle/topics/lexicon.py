"""A library's phrases, and which of them describe a group of its papers."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from zotero_isle.graph.lazy import lazy
from zotero_isle.graph.relations import Relations
from zotero_isle.isle.method import Rows
from zotero_isle.library.paper import Paper
from zotero_isle.topics.filler import UNSPACED_FILLER, filler
from zotero_isle.topics.generic import generic_columns
from zotero_isle.topics.phrases import Numbers, Phrases, Scores
from zotero_isle.topics.words import terms_of

GENERIC_PERCENTILE = 10
SHORTEST_ABSTRACT = 30  # words
# A longer phrase is rarer, but says more. By width: words count two, unspaced characters one.
_LENGTH_BONUS = np.array([0, 0, 1.0, 1.2, 1.75, 1.75, 1.9, 1.8, 1.7])


class Lexicon:
    """Too slow to rebuild for each import, so it is read through `rows_of` and may lag behind."""

    def __init__(self, relations: Relations, rows: Sequence[int] | None = None) -> None:
        self.papers = relations.papers if rows is None else [relations.papers[row] for row in rows]
        abstracts = [relations.abstract(row) for row in rows or range(len(self.papers))]
        self.phrases = Phrases([p.title for p in self.papers], abstracts, relations.stop_words)
        self._row = {paper.key: row for row, paper in enumerate(self.papers)}

    def rows_of(self, papers: Sequence[Paper]) -> Rows:
        """The papers' rows here; -1 for one that arrived or was rewritten since."""
        rows = np.full(len(papers), -1)
        for index, paper in enumerate(papers):
            row = self._row.get(paper.key)
            if row is not None and _text(self.papers[row]) == _text(paper):
                rows[index] = row
        return rows

    @lazy
    def generic(self) -> Numbers:
        """The single words that the entropy test finds generic, the clearest first."""
        return self.closest_to_random(GENERIC_PERCENTILE)

    def closest_to_random(self, percentile: float) -> Numbers:
        phrases = self.phrases
        words = np.flatnonzero(phrases.length == 1 + phrases.unspaced)
        # In a title every term occurs once, which would make them all look generic.
        long_enough = np.bincount(phrases.words.text)[1::2] >= SHORTEST_ABSTRACT
        return words[
            generic_columns(phrases.counts[np.flatnonzero(long_enough)][:, words], percentile)
        ]

    @lazy
    def wordy(self) -> NDArray[np.bool_]:
        """Common in abstracts and rare in titles, as verbs are."""
        return (self.phrases.papers >= 6) & (self.phrases.titles < 0.04 * self.phrases.papers)

    def excluded(self, marks: Mapping[str, bool]) -> NDArray[np.bool_]:
        """Generic words may still be part of a phrase, but not a term that the user marked."""
        excluded = np.zeros(len(self.phrases), dtype=bool)
        excluded[self.generic] = True
        for term, is_generic in sorted(marks.items(), key=lambda mark: not mark[1]):
            terms = terms_of(term, self.phrases.words.stop)
            if is_generic:
                excluded[self.phrases.containing(terms)] = True
            elif (rescued := self.phrases.find(terms)) is not None:
                excluded[rescued] = False
        return excluded

    def quality(self, marks: Mapping[str, bool]) -> Scores:
        """How good a name each phrase makes, whatever it is to name."""
        phrases = self.phrases
        width = np.minimum(phrases.length * (2 - phrases.unspaced), len(_LENGTH_BONUS) - 1)
        # "Propose" and "show" look like nouns, but nobody puts them in a title.
        in_titles = np.minimum(1, (phrases.titles + 0.02) / (0.12 * phrases.papers))
        quality = _LENGTH_BONUS[width] * phrases.wholeness * in_titles * (phrases.papers >= 2)
        excluded, stop = self.excluded(marks), phrases.words.stop
        rescued = [
            t for mark, generic in marks.items() if not generic for t in terms_of(mark, stop)
        ]
        is_filler = np.zeros(len(phrases.words.terms), dtype=bool)
        is_filler[phrases.words.numbers(filler(stop))] = True
        is_filler[phrases.words.numbers(rescued)] = False
        is_generic = np.zeros_like(is_filler)
        is_generic[phrases.edges[0][excluded & (phrases.length == 1)]] = True
        for edge in phrases.edges:
            quality *= np.where(is_filler[edge], 0.25, np.where(is_generic[edge], 0.7, 1))
        if phrases.unspaced.any():
            quality[[p for p in map(phrases.find, UNSPACED_FILLER) if p is not None]] *= 0.25
        return np.where(excluded, 0.0, quality * np.where(phrases.linked, 0.8, 1))

    def rank(self, rows: Rows, quality: Scores, count: int) -> tuple[Numbers, Scores]:
        """The phrases that most of `rows` have and few other papers do, best first."""
        within = self.phrases.weights[rows]
        found, column, papers = np.unique(within.indices, return_inverse=True, return_counts=True)
        weight = np.bincount(column, within.data, len(found))
        chance = min(len(rows) / len(self.papers), 0.5)
        precision = np.maximum(0, weight / self.phrases.total[found] - chance) / (1 - chance)
        coverage = weight * (1 - 1 / np.maximum(papers, 1.0)) / max(len(rows), 1)
        score = coverage**0.65 * precision**0.35 * quality[found]
        best = np.argsort(-score, kind="stable")[:count]
        best = best[score[best] > 0]
        return found[best].astype(np.intp), score[best]


def _text(paper: Paper) -> tuple[str, str]:
    return paper.title, paper.abstract
