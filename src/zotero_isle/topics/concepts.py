"""What a paper could be tagged with: concepts that the library knows, and phrases that are new."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import log
from typing import NamedTuple

import numpy as np

from zotero_isle.topics.filler import filler
from zotero_isle.topics.names import Namer
from zotero_isle.topics.phrases import (
    LONGEST_ABSTRACT,
    LONGEST_TITLE,
    contains,
    occurrences,
)
from zotero_isle.topics.vocabulary import COHESIVE, cohesion
from zotero_isle.topics.words import CONTENT, classify, join, terms_of, tokens

MOST_KNOWN, MOST_NEW = 6, 4
TITLE_WEIGHT = 3  # a mention in the title counts as this many
LEAST_QUALITY = 0.45
WORDS_IN_PHRASE, CHARACTERS_IN_PHRASE = range(2, 5), range(3, 9)

Terms = tuple[str, ...]


class Concepts(NamedTuple):
    known: list[str]  # by TF-IDF; spelt as the user's tag, where there is one
    new: list[str]


class _Candidate(NamedTuple):
    score: float
    text: str
    terms: Terms


def concepts(namer: Namer, row: int) -> Concepts:
    relations = namer.relations
    paper, stop = relations.papers[row], relations.stop_words
    title, abstract = paper.title[:LONGEST_TITLE], relations.abstract(row)[:LONGEST_ABSTRACT]
    seen = [terms_of(tag.name, stop) for tag in paper.tags]

    def best(candidates: Iterable[_Candidate], count: int, may_extend: bool) -> list[str]:
        texts: list[str] = []
        for _, text, terms in sorted(candidates, key=lambda found: (-found.score, found.text)):
            repeats = any(contains(other, terms) for other in seen)
            extends = not may_extend and any(contains(terms, other) for other in seen)
            if len(texts) < count and not (repeats or extends or namer.is_marked(text)):
                texts.append(text)
                seen.append(terms)
        return texts

    known = best(_known(namer, terms_of(title, stop), terms_of(abstract, stop)), MOST_KNOWN, False)
    return Concepts(known, best(_new(namer, title, abstract), MOST_NEW, True))


def _known(namer: Namer, title: Terms, abstract: Terms) -> Iterator[_Candidate]:
    phrases, size, tags = namer.lexicon.phrases, len(namer.lexicon.papers), namer.tags
    present, least = {*title, *abstract}, 2 if size < 200 else 3

    def tf_idf(terms: Terms, papers: int) -> float:
        mentions = TITLE_WEIGHT * occurrences(title, terms) + occurrences(abstract, terms)
        return log(1 + mentions) * log(1 + size / papers)

    found = phrases.made_of(present)
    found = found[(namer.quality[found] >= LEAST_QUALITY) & (phrases.papers[found] >= least)]
    for phrase, alike in zip(found, cohesion(namer, found), strict=True):
        terms = phrases.terms(phrase)
        score = tf_idf(terms, phrases.papers[phrase]) * namer.quality[phrase]
        if score > 0 and alike >= COHESIVE / len(terms) ** 2:
            text = tags.get(terms) or phrases.text(phrase)
            yield _Candidate(score * alike**0.25, text, terms)
    for terms, name in tags.items():
        if terms[0] in present and (score := 2 * tf_idf(terms, max(least, size // 100))):
            phrase = phrases.find(terms)
            if phrase is None or not namer.excluded[phrase]:
                yield _Candidate(score, name, terms)


def _new(namer: Namer, title: str, abstract: str) -> Iterator[_Candidate]:
    """Runs of subject words between function words, as in RAKE."""
    phrases, stop = namer.lexicon.phrases, namer.relations.stop_words
    mentions: Counter[Terms] = Counter()
    written: dict[Terms, str] = {}
    for text, weight in ((title, TITLE_WEIGHT), (abstract, 1)):
        for run in _runs(namer, text):
            is_unspaced = classify(run[0]).unspaced
            if len(run) in (CHARACTERS_IN_PHRASE if is_unspaced else WORDS_IN_PHRASE):
                terms = terms_of(join(run), stop)
                mentions[terms] += weight
                written[terms] = join(phrases.speller.uncapitalised(tuple(run)))
    in_title = set(terms_of(title, stop))
    for terms, count in mentions.items():
        phrase = phrases.find(terms)
        if terms and (phrase is None or phrases.papers[phrase] < 3):
            salience = count + len(in_title.intersection(terms))
            if salience >= 2:
                yield _Candidate(salience * _rarity(namer, terms), written[terms], terms)


def _runs(namer: Namer, text: str) -> Iterator[list[str]]:
    phrases, stop, run = namer.lexicon.phrases, namer.relations.stop_words, []
    for token in [*tokens(text), "."]:
        word = classify(token, stop)
        phrase = None if word.unspaced else phrases.find((word.term,))
        is_vague = phrase is not None and (namer.excluded[phrase] or namer.lexicon.wordy[phrase])
        if word.kind == CONTENT and word.term not in filler(stop) and not is_vague:
            run.append(token)
        elif run:
            while len(run) > 2 and run[0].endswith(("ing", "ed", "ly")):  # most likely a verb
                del run[0]
            yield run[:-1] if len(run) > 1 and run[-1].endswith("ed") else run
            run = []


def _rarity(namer: Namer, terms: Sequence[str]) -> float:
    phrases = namer.lexicon.phrases
    papers = [
        1 if (word := phrases.find((term,))) is None else phrases.papers[word] for term in terms
    ]
    return float(np.log1p(len(namer.lexicon.papers) / np.array(papers)).mean())
