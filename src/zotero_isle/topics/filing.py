"""Names that the records already carry: the user's collections and tags, authors and venues."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import numpy as np
from scipy import sparse

from zotero_isle.isle.method import Rows
from zotero_isle.library.paper import Collection, Paper

Kind = Literal["collection", "tag", "author", "venue"]

_NUMBERING = re.compile(r"^\d{1,2}(\.\d+)*[.)]?[\s_-]+(?=\w)")


class Heading(NamedTuple):
    kind: Kind
    name: str


class Filing:
    """`members` is papers by `headings`. A collection includes its subcollections."""

    def __init__(self, papers: Sequence[Paper], collections: Sequence[Collection]) -> None:
        ancestry = _ancestry(collections)
        numbers: dict[tuple[Kind, str], int] = {}
        columns: list[int] = []
        ends = [0]
        for paper in papers:
            columns += {numbers.setdefault(h, len(numbers)) for h in _headings(paper, ancestry)}
            ends.append(len(columns))
        self.headings = [Heading(*heading) for heading in numbers]
        self.members = sparse.csr_array(
            (np.ones(len(columns), np.float32), columns, ends), shape=(len(papers), len(numbers))
        )
        self.sizes = np.bincount(self.members.indices, minlength=len(numbers))

    def fitting(self, rows: Rows, least: float) -> list[tuple[Heading, float]]:
        """The headings whose papers are much the same as `rows`, best first.

        The fit is their F1 beyond chance, which a tag on half of the library would reach anywhere.
        """
        shared = np.bincount(self.members[rows].indices, minlength=len(self.headings))
        by_chance = len(rows) * self.sizes / (self.members.shape[0] + 1)
        fit = (shared - by_chance) / ((len(rows) + self.sizes) / 2 - by_chance) * (shared >= 2)
        good = np.flatnonzero(fit >= least)
        ranked = sorted(good, key=lambda n: (-fit[n], self.headings[n]))
        return [(self.headings[n], float(fit[n])) for n in ranked[:20]]


def _headings(paper: Paper, ancestry: dict[str, list[str]]) -> Iterator[tuple[Kind, str]]:
    for key in paper.collections:
        for name in ancestry.get(key, ()):
            yield "collection", name
    for tag in paper.tags:
        if not tag.automatic:
            yield "tag", tag.name
    for creator in paper.creators[:10]:
        yield "author", f"{creator.given} {creator.family}".strip()
    if paper.venue:
        yield "venue", paper.venue


def _ancestry(collections: Sequence[Collection]) -> dict[str, list[str]]:
    """Each collection's name and its parents', without the numbers that only sort them."""
    by_key = {collection.key: collection for collection in collections}
    numbered = sum(bool(_NUMBERING.match(c.name)) for c in collections) >= 3
    ancestry = {}
    for collection in collections:
        line: dict[str, str] = {}
        key: str | None = collection.key
        while key in by_key and key not in line:
            name = by_key[key].name
            line[key] = _NUMBERING.sub("", name) if numbered else name
            key = by_key[key].parent
        ancestry[collection.key] = [name for name in line.values() if any(map(str.isalpha, name))]
    return ancestry
