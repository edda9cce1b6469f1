"""A name for each group of papers, as a person would write it."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain, count

import numpy as np
from numpy.typing import NDArray

from zotero_isle.errors import IsleError
from zotero_isle.graph.lazy import lazy
from zotero_isle.graph.relations import Relations
from zotero_isle.isle.method import Rows
from zotero_isle.topics.filing import Filing
from zotero_isle.topics.lexicon import Lexicon
from zotero_isle.topics.offers import Offer, assign, identity
from zotero_isle.topics.phrases import Scores, contains
from zotero_isle.topics.spelling import capitalise
from zotero_isle.topics.words import CONTENT, LINK, classify, join, terms_of, tokens

LONGEST = 44  # characters in a name that we compose
LONGEST_OWN = 100  # and in one of the user's: it has to fit in a tag
CANDIDATES = 12
UNTITLED = "Untitled"
LAG = 0.2  # the share of a group, or twice that of the library, that the lexicon may not know
BACKGROUND = 400  # papers against which a group of newcomers is named
OWN_FIT, CODE_FIT = 0.42, 0.72  # the fit from which a collection or tag names a group


class Namer:
    """`generic` maps a term to True if the user marked it generic, False if they rescued it."""

    def __init__(self, relations: Relations, generic: Mapping[str, bool] | None = None) -> None:
        self.relations = relations
        self.marks = dict(generic or {})
        self._inherited: Lexicon | None = None

    def updated(self, relations: Relations, generic: Mapping[str, bool] | None = None) -> "Namer":
        """For the library after a change, or for other marks, without reading it all again."""
        namer = Namer(relations, self.marks if generic is None else generic)
        namer._inherited = self.__dict__.get("lexicon", self._inherited)
        return namer

    def name(self, groups: Sequence[Rows], taken: Collection[str] = ()) -> list[str]:
        """Distinct names, none in `taken`. A name goes to the group that it fits best."""
        offers = [self._offers(np.asarray(rows, dtype=np.intp), strict=False) for rows in groups]
        names = assign(offers, taken)
        used = {identity(name) for name in chain(taken, names.values())}
        for group, rows in enumerate(groups):
            if group not in names:
                spares = self._spares(rows, offers[group])
                names[group] = next(name for name in spares if identity(name) not in used)
                used.add(identity(names[group]))
        return [names[group] for group in range(len(groups))]

    def convincing(self, groups: Sequence[Rows], taken: Collection[str]) -> dict[int, str]:
        """Names, by index, for only those groups in which several papers agree on one."""
        return assign([self._offers(rows, strict=True) for rows in groups], taken)

    def with_mark(self, term: str, generic: bool | None) -> dict[str, bool]:
        """The marks, with this one in place of any for the same term. None only removes that."""
        stop = self.relations.stop_words
        if not (terms := terms_of(term, stop)) and generic is not None:
            raise IsleError(f"“{term}” is never a name anyway. Give a word with a subject.")
        others = {old: mark for old, mark in self.marks.items() if terms_of(old, stop) != terms}
        return others if generic is None else others | {" ".join(term.split()): generic}

    def is_marked(self, text: str) -> bool:
        """Whether text has a term that the user marked generic."""
        stop = self.relations.stop_words
        marked = [terms_of(term, stop) for term, is_generic in self.marks.items() if is_generic]
        return any(contains(terms_of(text, stop), terms) for terms in marked)

    def says_little(self, text: str) -> bool:
        """Whether a term is generic in this library, or in over a third of its papers."""
        phrases = self.lexicon.phrases
        if (phrase := phrases.find(terms_of(text, self.relations.stop_words))) is None:
            return self.is_marked(text)
        return bool(self.excluded[phrase] or phrases.papers[phrase] > len(self.lexicon.papers) / 3)

    def terms(self, rows: Rows, count: int) -> list[str]:
        """The phrases that set these papers apart, none of them part of another."""
        lexicon, quality, known = self._reading(rows)
        ranked, _ = lexicon.rank(known, quality, count * 4)
        return [lexicon.phrases.text(phrase) for phrase in lexicon.phrases.distinct(ranked)[:count]]

    @lazy
    def lexicon(self) -> Lexicon:
        papers, old = self.relations.papers, self._inherited
        if old is not None:
            changed = np.sum(old.rows_of(papers) < 0) + max(0, len(old.papers) - len(papers))
            if changed == 0 or (len(papers) > BACKGROUND and changed < LAG / 2 * len(papers)):
                return old
        return Lexicon(self.relations)

    @lazy
    def present_rows(self) -> Rows:
        """For each paper of the lexicon, its row now, or -1."""
        return np.array([self.relations.row.get(p.key, -1) for p in self.lexicon.papers], np.intp)

    @lazy
    def quality(self) -> Scores:
        return self.lexicon.quality(self.marks)

    @lazy
    def excluded(self) -> NDArray[np.bool_]:
        return self.lexicon.excluded(self.marks)

    @lazy
    def tags(self) -> dict[tuple[str, ...], str]:
        """The user's own tags by their terms; of two spellings, the commoner."""
        papers, stop = self.relations.papers, self.relations.stop_words
        used = Counter(tag.name for paper in papers for tag in paper.tags if not tag.automatic)
        named = ((terms_of(name, stop), name) for name, _ in reversed(used.most_common()))
        return {terms: name for terms, name in named if terms}

    @lazy
    def filing(self) -> Filing:
        return Filing(self.relations.papers, self.relations.collections)

    def _reading(self, rows: Rows) -> tuple[Lexicon, Scores, Rows]:
        """A lexicon that knows these papers, with their rows in it."""
        papers = self.relations.papers
        if self.lexicon.papers is papers:
            return self.lexicon, self.quality, rows
        known = self.lexicon.rows_of([papers[row] for row in rows])
        if np.sum(known < 0) <= LAG * len(rows):
            return self.lexicon, self.quality, known[known >= 0]
        others = np.setdiff1d(np.arange(0, len(papers), len(papers) // BACKGROUND + 1), rows)
        lexicon = Lexicon(self.relations, [*rows, *others])
        generic = {self.lexicon.phrases.text(phrase): True for phrase in self.lexicon.generic}
        return lexicon, lexicon.quality(generic | self.marks), np.arange(len(rows))

    def _offers(self, rows: Rows, strict: bool) -> list[Offer]:
        lexicon, quality, known = self._reading(rows)
        offers = chain(self._own_names(rows), _phrase_names(lexicon, quality, known, strict))
        return sorted(offers, key=lambda offer: -offer.score)

    def _own_names(self, rows: Rows) -> Iterator[Offer]:
        stop, words = self.relations.stop_words, self.lexicon.phrases.words
        for heading, fit in self.filing.fitting(rows, OWN_FIT):
            name, terms = " ".join(heading.name.split()), terms_of(heading.name, stop)
            if not terms or len(name) > LONGEST_OWN or self.is_marked(name):
                continue
            if heading.kind in ("author", "venue"):
                if fit >= CODE_FIT and len(name) <= LONGEST:
                    yield Offer(fit * (0.6 if heading.kind == "author" else 0.3), name)
            # "_todo" or "mybib2" says nothing of the subject, so it has to fit very well.
            elif fit >= CODE_FIT or (name[0].isalnum() and words.numbers(terms)):
                yield Offer(10 + fit, capitalise(name))

    def _spares(self, rows: Rows, offers: Sequence[Offer]) -> Iterator[str]:
        """For papers that share nothing: the subject of one title, and at last a number."""
        stop = self.relations.stop_words
        subjects = [_subject(self.relations.papers[row].title, stop) for row in rows[:5]]
        names = [name for name in chain(subjects, (offer.name for offer in offers)) if name]
        names = [name for name in names if not self.is_marked(name)] or [UNTITLED]
        return chain(names, (f"{names[0]} {number}" for number in count(2)))


def _phrase_names(lexicon: Lexicon, quality: Scores, rows: Rows, strict: bool) -> Iterator[Offer]:
    """If `strict`, three papers must have a phrase, and thrice as many as by chance."""
    phrases = lexicon.phrases
    ranked, scores = lexicon.rank(rows, quality, CANDIDATES)
    has = phrases.weights[rows][:, ranked].toarray()
    if strict:
        by_chance = phrases.papers[ranked] * len(rows) / len(lexicon.papers)
        backed = np.count_nonzero(has, axis=0) >= 3 * np.maximum(1, by_chance)
        ranked, scores, has = ranked[backed], scores[backed], has[:, backed]
    texts = [phrases.text(phrase) for phrase in ranked]
    for first, text in enumerate(texts):
        if len(text) <= LONGEST:
            yield Offer(scores[first], capitalise(text))
    # Two phrases are better than one if each speaks for its own large part of the group.
    for first, text in enumerate(texts[:3]):
        rest = has[:, first] == 0
        for second in range(first + 1, len(ranked)):
            name = f"{capitalise(text)} & {texts[second]}"
            repeats = phrases.overlap(ranked[first], ranked[second])
            if len(name) <= LONGEST and not repeats and not _abbreviates(text, texts[second]):
                adds = has[rest, second]
                is_needed = rest.mean() > 0.55 and np.count_nonzero(adds) >= 3
                added = scores[second] * adds.sum() / has[:, second].sum()
                yield Offer(0.6 * (scores[first] + added if is_needed else scores[second]), name)


def _abbreviates(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    letters = short.removesuffix("s")
    return letters.isupper() and bool(re.match(".*?".join(map(re.escape, letters[:6])), long, re.I))


def _subject(title: str, stop: frozenset[str]) -> str:
    """The first of a title's longest runs of words without a function word."""
    runs: list[list[str]] = [[]]
    for token in tokens(title[: 4 * LONGEST]):
        kind = classify(token, stop).kind
        if len(join([*runs[-1], token])) > LONGEST or kind > LINK:
            runs.append([])
        if kind == CONTENT or (kind == LINK and runs[-1]):
            runs[-1].append(token)
    best = max(runs, key=lambda run: min(len(run), 3))
    while best and classify(best[-1]).kind == LINK:
        best.pop()
    return capitalise(join(best)[:LONGEST])
