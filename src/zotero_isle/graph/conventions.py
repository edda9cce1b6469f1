"""How one library writes things: its languages, its names for a venue, its boilerplate."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from zotero_isle.graph.lazy import lazy
from zotero_isle.graph.terms import fold, stop_words, tokens
from zotero_isle.library.paper import Creator, Paper

_PADDING = re.compile(
    r"\d.*|first|second|third|(four|fif|six|seven|eigh|nin|ten|eleven|twelf)th|.+teenth|.+tieth"
    r"|twenty|thirty|forty|fifty|annual|proc|proceedings|vol|volume|the|of|in|on|and|for"
)
_FAMILY_FIRST = re.compile("[\u3400-\u9fff\uac00-\ud7a3]{1,3}$")  # Chinese, Japanese, Korean
_WITHOUT_INITIALS = re.compile(r"[^\W\x00-\u052f\u1e00-\u1fff]")  # not Latin, Greek or Cyrillic
_DIGITS = re.compile(r"\d+")
_BOILERPLATE_TITLES = 3  # an abstract that opens this many different works describes none


def author_id(creator: Creator) -> str:
    """Family name and first initial, which is all that many records give.

    Chinese and Arabic names have no initials, and come in one field as often as in two.
    """
    family, given = fold(creator.family), fold(creator.given).strip()
    if not _WITHOUT_INITIALS.search(family):
        return "".join(tokens(family)) + " " + given[:1]
    name = family + given if _FAMILY_FIRST.match(family) else given + family
    return "".join(filter(str.isalnum, name))


def _opening(abstract: str) -> str:
    return _DIGITS.sub("", abstract[:160])


def _abbreviates(short: Sequence[str], full: Sequence[str]) -> bool:
    return all(word.startswith(start) for start, word in zip(short, full, strict=True))


class Conventions:
    def __init__(self, papers: Sequence[Paper]) -> None:
        self._papers = papers
        self._venues: dict[str, tuple[str, ...]] = {}

    @lazy
    def stop_words(self) -> frozenset[str]:
        return stop_words([f"{paper.title} {paper.abstract[:200]}" for paper in self._papers])

    def abstract(self, paper: Paper) -> str:
        """The paper's abstract, unless it is a publisher's blurb."""
        return "" if _opening(paper.abstract) in self._boilerplate else paper.abstract

    def venue(self, paper: Paper) -> tuple[str, ...]:
        """The words of the venue's fullest name, so that "Stat Med" is "Statistics in Medicine"."""
        if paper.venue not in self._venues:
            self._venues[paper.venue] = self._spelled_out(self._venue_words(paper.venue))
        return self._venues[paper.venue]

    @lazy
    def _boilerplate(self) -> set[str]:
        works = {(_opening(paper.abstract), paper.title.casefold()) for paper in self._papers}
        counts = Counter(opening for opening, _ in works)
        return {opening for opening, count in counts.items() if count >= _BOILERPLATE_TITLES}

    def _venue_words(self, name: str) -> tuple[str, ...]:
        # With a capital, "Med" and "Am" are abbreviations, not Danish and German.
        words = (fold(w) for w in tokens(name) if not (w.islower() and fold(w) in self.stop_words))
        return tuple(word for word in words if not _PADDING.fullmatch(word))

    @lazy
    def _venues_by_initials(self) -> dict[str, list[tuple[str, ...]]]:
        groups = defaultdict(list)
        for name, _ in Counter(paper.venue for paper in self._papers).most_common():
            words = self._venue_words(name)
            groups["".join(word[0] for word in words)].append(words)
        return groups

    def _spelled_out(self, words: tuple[str, ...]) -> tuple[str, ...]:
        if len(words) < 2:  # "Science" is not short for "Sciences"
            return words
        for other in self._venues_by_initials.get("".join(word[0] for word in words), [])[:200]:
            if other != words and _abbreviates(words, other):
                return self._spelled_out(other)
        return words
