"""The words and phrases that recur in a library, and how well each stands on its own."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from zotero_isle.graph.lazy import lazy
from zotero_isle.graph.terms import term
from zotero_isle.topics.spelling import Speller
from zotero_isle.topics.words import ARTICLE, CONTENT, LINK, Words

Numbers = NDArray[np.intp]
Scores = NDArray[np.float64]

LONGEST_TITLE, LONGEST_ABSTRACT = 400, 1500  # characters read
ALL_ABSTRACTS = 12_000_000  # characters; a large library says enough in their openings
WIDEST = 8  # a word counts two, a character of an unspaced script one
ABSTRACT_WEIGHT = 0.35  # of a mention in the abstract, against one in the title

_OPEN_NAMES = ("ابن", "لابن", "أبو", "أبي", "لأبي", "عبد")  # an Arabic name goes on after these


class _Mentions(NamedTuple):
    """All phrases of one length."""

    length: int
    start: Numbers  # in the run of words, grouped by phrase
    phrase: Numbers


class Phrases:
    """Phrases are numbered; `counts` and `weights` are papers by phrases."""

    def __init__(
        self, titles: Sequence[str], abstracts: Sequence[str], stop: frozenset[str]
    ) -> None:
        longest = min(LONGEST_ABSTRACT, ALL_ABSTRACTS // max(1, sum(map(bool, abstracts))))
        texts = (
            text
            for title, abstract in zip(titles, abstracts, strict=True)
            for text in (title[:LONGEST_TITLE], abstract[:longest])
        )
        self.words = words = Words(texts, stop)
        found = list(_repeats(words))
        offsets = np.cumsum([0] + [m.phrase.max(initial=-1) + 1 for m in found])
        size = int(offsets[-1])
        phrase = np.concatenate([m.phrase + n for m, n in zip(found, offsets, strict=False)])
        self._start = np.concatenate([m.start for m in found]).astype(np.int32)
        self._first = np.searchsorted(phrase, np.arange(size + 1))
        self.length = np.repeat([m.length for m in found], np.diff(offsets))
        self._example = self._start[self._first[:-1]]
        self.unspaced = words.unspaced[self._example]
        self.edges = words.term[self._example], words.term[self._example + self.length - 1]
        links = np.cumsum(words.kind == LINK, dtype=np.int32)
        self.linked = links[self._example + self.length - 1] > links[self._example]

        row, in_abstract = np.divmod(words.text[self._start], 2)
        shape, in_title = (len(titles), size), in_abstract == 0
        self.counts = _tally(row, phrase, shape)
        titled = _tally(row[in_title], phrase[in_title], shape).sign()
        self.weights = self.counts.sign() * ABSTRACT_WEIGHT + titled * (1 - ABSTRACT_WEIGHT)
        self.papers = np.bincount(self.counts.indices, minlength=size)
        self.titles = np.bincount(titled.indices, minlength=size)
        self.total = np.asarray(self.weights.sum(axis=0), dtype=float)
        self.wholeness = self._wholeness(phrase, np.where(in_title, 1.0, 0.2))
        self.speller = Speller(words)
        self._texts: dict[int, str] = {}

    def __len__(self) -> int:
        return len(self.length)

    def text(self, phrase: int) -> str:
        """The phrase as it is written in a sentence."""
        if phrase not in self._texts:
            self._texts[phrase] = self.speller.spell(self._starts(phrase), self.length[phrase])
        return self._texts[phrase]

    def terms(self, phrase: int) -> tuple[str, ...]:
        span = slice(self._example[phrase], self._example[phrase] + self.length[phrase])
        content = self.words.term[span][self.words.kind[span] == CONTENT]
        return tuple(self.words.terms[term] for term in content)

    def find(self, terms: tuple[str, ...]) -> int | None:
        """The commonest phrase made of exactly these terms."""
        if len(numbers := self.words.numbers(terms)) < max(len(terms), 1):
            return None
        starting = self.parts.indices[slice(*self.parts.indptr[numbers[0] : numbers[0] + 2])]
        first, last = (edge[starting] for edge in self.edges)
        alike = starting[(first == numbers[0]) & (last == numbers[-1])]
        matches = [phrase for phrase in alike.tolist() if self.terms(phrase) == terms]
        return max(matches, key=lambda phrase: self.papers[phrase], default=None)

    def made_of(self, terms: Collection[str]) -> Numbers:
        """The phrases that have no other terms."""
        present = np.bincount(self.parts[:, self.words.numbers(terms)].indices, minlength=len(self))
        return np.flatnonzero(present == np.bincount(self.parts.indices, minlength=len(self)))

    def papers_with(self, terms: Collection[str]) -> list[int]:
        """The rows that have all these terms, however rare and in any order."""
        numbers = self.words.numbers(terms)
        rows = [set((self.words.text[self.words.term == n] // 2).tolist()) for n in numbers]
        return sorted(set.intersection(*rows)) if rows and len(rows) == len(terms) else []

    def containing(self, terms: tuple[str, ...]) -> list[int]:
        numbers = self.words.numbers(set(terms))
        if not terms or len(numbers) < len(set(terms)):
            return []
        with_all = np.flatnonzero(self.parts[:, numbers].sum(axis=1) == len(numbers))
        return [p for p in with_all.tolist() if contains(self.terms(p), terms)]

    def overlap(self, phrase: int, other: int) -> bool:
        """Whether two phrases share a word, or the root of one: "spy" and "spying"."""
        return any(
            a[:6] == b[:6] or (min(len(a), len(b)) >= 3 and (a.startswith(b) or b.startswith(a)))
            for a in self.terms(phrase)
            for b in self.terms(other)
        )

    def distinct(self, ranked: Iterable[int]) -> list[int]:
        """Without those that are part of an earlier one, or the other way round."""
        kept: dict[int, tuple[str, ...]] = {}
        for phrase in ranked:
            terms = self.terms(phrase)
            if not any(contains(terms, other) or contains(other, terms) for other in kept.values()):
                kept[phrase] = terms
        return list(kept)

    @lazy
    def parts(self) -> sparse.csc_array:
        """Phrases by the terms that they are made of."""
        phrase = np.repeat(np.arange(len(self)), self.length)
        within = np.arange(len(phrase)) - np.repeat(self.length.cumsum() - self.length, self.length)
        position = self._example[phrase] + within
        content = self.words.kind[position] == CONTENT
        shape = (len(self), len(self.words.terms))
        return _tally(phrase[content], self.words.term[position[content]], shape).sign().tocsc()

    def _starts(self, phrase: int) -> NDArray[np.int32]:
        return self._start[self._first[phrase] : self._first[phrase + 1]]

    def _wholeness(self, phrase: Numbers, weight: Scores) -> Scores:
        """0 for a fragment ("software product", "Bayesian"), 1 for a phrase that needs no more.

        With no grammar to go by, a whole phrase is one that is often seen between function words
        or punctuation. Unspaced scripts have few of those, so there it is one that no particular
        character usually continues.
        """
        words, size = self.words, len(self)
        seen = np.bincount(phrase, weight, size)
        mentions = np.diff(self._first)
        wholeness = np.ones(size)
        before, after = self._start - 1, self._start + self.length[phrase]
        for beside, going_on in ((before, [CONTENT]), (after, [CONTENT, ARTICLE])):
            continued = np.isin(words.kind[beside], going_on)
            bounded = (np.bincount(phrase, weight * ~continued, size) + 0.05) / (seen + 0.5)
            side = np.minimum(1, bounded / 0.45)
            if self.unspaced.any():
                run_on = continued & self.unspaced[phrase]
                shape = (size, len(words.terms))
                usual = _tally(phrase[run_on], words.term[beside[run_on]], shape).max(axis=1)
                varied = np.minimum(1, (1 - usual.toarray() / mentions) / 0.6)
                side = np.where(self.unspaced, varied * (0.6 + 0.4 * side), side)
            wholeness *= side
        if words.in_german.any():  # where a phrase that ends without a capital has no noun
            nounless = words.lower_case[after - 1] & words.in_german[words.text[self._start]]
            share = np.bincount(phrase[nounless], minlength=size) / mentions
            wholeness *= np.clip(1.2 - 1.6 * share, 0.1, 1)
        wholeness[np.isin(self.edges[1], words.numbers(map(term, _OPEN_NAMES)))] *= 0.1
        return np.where(self.unspaced & (self.length == 1), 0.0, wholeness)


def occurrences(whole: tuple[str, ...], part: tuple[str, ...]) -> int:
    if not part or part[0] not in whole:
        return 0
    return sum(whole[i : i + len(part)] == part for i in range(len(whole)))


def contains(whole: tuple[str, ...], part: tuple[str, ...]) -> bool:
    return occurrences(whole, part) > 0


def _repeats(words: Words) -> Iterator[_Mentions]:
    """Grow phrases a word at a time, dropping those seen only once."""
    start = np.flatnonzero(words.kind == CONTENT)
    prefix, width = np.zeros_like(start), np.zeros_like(start)
    for length in range(1, WIDEST + 1):
        last = start + length - 1
        width = width + 2 - words.unspaced[last]
        fits = np.flatnonzero((words.kind[last] <= LINK) & (width <= WIDEST))
        code = prefix[fits] * len(words.terms) + words.term[last[fits]]
        order = np.argsort(code)
        code = code[order]
        same = code[1:] == code[:-1]
        repeated = np.zeros(len(code), dtype=bool)
        repeated[1:] |= same
        repeated[:-1] |= same
        kept = fits[order[repeated]]
        start, width, prefix = start[kept], width[kept], _number_runs(code[repeated])
        complete = words.kind[start + length - 1] == CONTENT
        yield _Mentions(length, start[complete], _number_runs(prefix[complete]))


def _number_runs(ordered: Numbers) -> Numbers:
    return np.cumsum(np.diff(ordered, prepend=ordered[:1]) != 0)


def _tally(
    rows: NDArray[np.integer], columns: NDArray[np.integer], shape: tuple[int, int]
) -> sparse.csr_array:
    cells = (rows.astype(np.int32), columns.astype(np.int32))
    return sparse.csr_array((np.ones(len(rows), np.float32), cells), shape=shape)
