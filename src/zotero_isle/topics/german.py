"""What German does to a name: it inflects the words, and gives a capital to every noun."""

import re
from collections.abc import Container
from functools import lru_cache

from zotero_isle.graph.stop_words import STOP_WORDS
from zotero_isle.graph.terms import fold

Form = tuple[str, ...]

# What a function word says of a text: 1 for German, -1 for English.
VOTES = {
    word: (word in STOP_WORDS["de"]) - (word in STOP_WORDS["en"])
    for word in STOP_WORDS["de"] ^ STOP_WORDS["en"]
}

_ENDING = re.compile("(?<=...)en?$|(?<=isch|lich)e[mr]$")  # a "Bürger" is no "Burg"
_ADJECTIVE = re.compile("(?:isch|lich|tiv)e[mnr]?$")
_GENITIVE = re.compile("[^u]s$")  # "das Ende Europas" has no adjective
_BEFORE_WEAK_ENDING = ("der", "die", "zur", "einer")  # feminine or plural: plain form in -e
_INFLECTED = 1e-4


@lru_cache(maxsize=8)
def prevails(stop: frozenset[str]) -> bool:
    """Only a library's usual language has all its function words among the library's."""
    return stop.issuperset(map(fold, STOP_WORDS["de"]))


def stem(term: str) -> str:
    return _ENDING.sub("", term)


def as_heading(before: str, form: Form, spellings: Container[str]) -> tuple[Form, float]:
    """A mention as a heading would have it, and how well it serves. The nominative is best.

    An adjective is told by its suffix, or by being among `spellings` without a capital.
    """
    before, first = before.lower(), form[0]
    if before in ("des", "eines"):
        return form, _INFLECTED
    has_noun = len(form) > 1 and form[1][0].isupper() and not _GENITIVE.search(form[1])
    plain = first.lower().removesuffix("n")
    is_adjective = plain in spellings or f"{plain}n" in spellings or _ADJECTIVE.search(first)
    if not (has_noun and is_adjective):
        return form, 1
    if first.endswith("e"):
        return ((before, *form) if before in ("der", "das") else form), 1
    if first.endswith("en") and before in _BEFORE_WEAK_ENDING:
        return (first[:-1], *form[1:]), 1
    if before == "im":  # "Im Kalten Krieg" at least is grammatical
        return (before, *form), _INFLECTED**0.5
    return form, _INFLECTED if first.endswith("en") or before.isalpha() else 1
