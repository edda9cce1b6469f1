"""How the library itself writes a phrase: "Cold War" but "covert action"."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from zotero_isle.graph.lazy import lazy
from zotero_isle.topics.german import Form, as_heading
from zotero_isle.topics.words import BREAK, CONTENT, Words, join

SAMPLE = 40  # mentions consulted

_POSSESSIVE = re.compile("['’]s$")
_ARABIC_PREFIX = re.compile("^(?:[وفبك]{1,2}ال|و?لل)(?=...)")  # "and the", "by the", "for the"
_BY_IBN = re.compile("^لا(?=بن$)")


class Speller:
    def __init__(self, words: Words) -> None:
        self._words = words

    def spell(self, starts: NDArray[np.int32], length: int) -> str:
        """The best written form among a phrase's mentions."""
        words = self._words
        starts = np.sort(starts)[:: len(starts) // SAMPLE + 1]
        forms = [_plain(words.written(start, length)) for start in starts]
        ends_clause = words.kind[starts + length] != CONTENT
        opens_clause = words.kind[starts - 1] == BREAK
        weights = 1 + 2 * ends_clause + 2 * (words.text[starts] % 2 == 0) * (1 + opens_clause)
        is_german = words.in_german[words.text[starts]].mean() > 0.5
        if is_german:
            before = [words.written(start - 1, 1)[0] for start in starts]
            headings = [as_heading(*m, self._spellings) for m in zip(before, forms, strict=True)]
            forms, weights = [form for form, _ in headings], weights * [fit for _, fit in headings]
        votes: Counter[Form] = Counter()
        for form, weight in zip(forms, weights.tolist(), strict=True):
            votes[_lower(form)] += weight
        inflection = votes.most_common(1)[0][0]
        alike = Counter(form for form in forms if _lower(form) == inflection)
        if is_german:  # which has no Title Case to undo
            return join(alike.most_common(1)[0][0])
        in_sentences = [f for f, told in zip(forms, self._in_sentence[starts], strict=True) if told]
        return join(self._cased(alike.most_common(1)[0][0], in_sentences))

    def uncapitalised(self, form: Form) -> Form:
        """Without the capitals that it owes to a title, if the library shows which those are."""
        usual = [self._usual.get(word.lower(), "") for word in form]
        return tuple(usual) if all(usual) else form

    def _cased(self, form: Form, in_sentences: Sequence[Form]) -> Form:
        if not in_sentences:
            return self.uncapitalised(form)
        is_lower = Counter(tuple(word.islower() for word in f) for f in in_sentences)
        pattern = max(is_lower, key=lambda lower: is_lower[lower] * (1 + all(lower)))
        return tuple(
            word.lower() if lower else word[0].upper() + word[1:] if word.islower() else word
            for word, lower in zip(form, pattern, strict=True)
        )

    @lazy
    def _spellings(self) -> frozenset[str]:
        return frozenset(self._words.spellings)

    @lazy
    def _in_sentence(self) -> NDArray[np.bool_]:
        """Where a capital means something: not in Title Case, and not after punctuation."""
        words = self._words
        lower, content = words.lower_case, words.kind == CONTENT
        small = np.bincount(words.text, lower & content)
        is_prose = (small >= 2) & (small > 0.3 * np.bincount(words.text, content))
        return is_prose[words.text] & (lower | (np.roll(words.kind, 1) != BREAK))

    @lazy
    def _usual(self) -> dict[str, str]:
        """Each word's spelling in sentences, where there is little doubt of it."""
        counts = np.bincount(self._words.spelling[self._in_sentence])
        seen = {self._words.spellings[n]: counts[n] for n in np.flatnonzero(counts)}
        return {
            word.lower(): word
            for word, count in seen.items()
            if count > 2 * seen.get(word.capitalize() if word.islower() else word.lower(), 0)
        }


def capitalise(name: str) -> str:
    """As a heading, leaving "fMRI" and "p-values" alone."""
    first = name.split(" ", 1)[0]
    plain = first.split("-")[0].islower() and first[1:2] != "-"
    return name[:1].upper() + name[1:] if plain else name


def _plain(mention: Form) -> Form:
    """A phrase without what the sentence around it did to it."""
    words = list(mention)
    words[0] = _BY_IBN.sub("ا", _ARABIC_PREFIX.sub("ال", words[0]))
    words[-1] = _POSSESSIVE.sub("", words[-1])
    return tuple(words)


def _lower(form: Form) -> Form:
    return tuple(word.lower() for word in form)
