"""What each relation reads from a record, as hashed attributes."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache
from hashlib import blake2b
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from zotero_isle.graph.conventions import Conventions, author_id
from zotero_isle.graph.terms import is_content, is_unspaced, term, tokens
from zotero_isle.library.paper import Collection, Paper

Links = Mapping[tuple[str, str], float]

_MIX = np.uint64(0x9E3779B97F4A7C15)
_TITLE_LENGTH = 400
_ABSTRACT_LENGTH = 2500
_MOST_AUTHORS = 30


class Attributes(NamedTuple):
    """Parallel arrays with one entry for each time that a paper has an attribute."""

    rows: NDArray[np.intp]
    ids: NDArray[np.uint64]
    counts: NDArray[np.float32]


@dataclass(frozen=True)
class Context:
    """What reading one record needs to know of the whole library."""

    conventions: Conventions
    collections: Mapping[str, Collection]
    links: Links

    def with_parents(self, keys: Iterable[str]) -> list[str]:
        found: dict[str, None] = {}
        key: str | None
        for key in keys:
            while key and key not in found:
                found[key] = None
                key = self.collections[key].parent if key in self.collections else None
        return list(found)


def _hash(value: str) -> int:
    return int.from_bytes(blake2b(value.encode(errors="replace"), digest_size=8).digest())


def _listed(values: Iterable[Sequence[str]], identify: Callable[[str], int] = _hash) -> Attributes:
    """Values that `identify` maps to 0 are kept, as gaps."""
    lengths = []

    def counted(row: Sequence[str]) -> Sequence[str]:
        lengths.append(len(row))
        return row

    ids = np.fromiter(map(cache(identify), chain.from_iterable(map(counted, values))), np.uint64)
    return Attributes(np.repeat(np.arange(len(lengths)), lengths), ids, np.ones(len(ids), "f4"))


def _joined(parts: Iterable[Attributes]) -> Attributes:
    return Attributes(*map(np.concatenate, zip(*parts, strict=True)))


def _runs(items: Attributes, length: int, weight: float = 1.0) -> Attributes:
    """Every `length` attributes in a row within one paper, without a gap, as one attribute."""
    count = max(len(items.ids) - length + 1, 0)
    whole = items.rows[:count] == items.rows[length - 1 :]
    ids = np.zeros(count, np.uint64)
    for step in range(length):
        part = items.ids[step : step + count]
        whole &= part != 0
        ids = ids * _MIX + part
    return Attributes(items.rows[:count][whole], ids[whole], items.counts[:count][whole] * weight)


def _words(texts: Iterable[str], context: Context) -> Attributes:
    stop = context.conventions.stop_words
    found = _listed(map(tokens, texts), lambda w: _hash(term(w)) if is_content(w, stop) else 0)
    return _joined([_runs(found, 1), _runs(found, 2, weight=0.5)])


def words(papers: Sequence[Paper], context: Context) -> Attributes:
    """Terms and pairs of terms; those of the title count double."""
    titles = _words((paper.title[:_TITLE_LENGTH] for paper in papers), context)
    abstracts = (context.conventions.abstract(paper)[:_ABSTRACT_LENGTH] for paper in papers)
    return _joined([titles._replace(counts=2 * titles.counts), _words(abstracts, context)])


def spelling(papers: Sequence[Paper], context: Context) -> Attributes:
    """Runs of letters in the title, which match compounds and inflections in any language."""
    stop = context.conventions.stop_words
    spelled = cache(lambda word: term(word) if is_content(word, stop) else "")
    titles = [list(filter(None, map(spelled, tokens(p.title[:_TITLE_LENGTH])))) for p in papers]
    texts = [f" {' '.join(title)} " if title else "" for title in titles]
    codes = np.frombuffer("".join(texts).encode("utf-32-le"), np.uint32).astype(np.uint64)
    rows = np.repeat(np.arange(len(texts)), [len(text) for text in texts])
    letters = Attributes(rows, codes, np.ones(len(codes), np.float32))
    characters = _listed(
        [] if text.isascii() else list(filter(is_unspaced, text)) for text in texts
    )
    return _joined([_runs(letters, 4), _runs(letters, 5), characters])


def authors(papers: Sequence[Paper], context: Context) -> Attributes:
    named = cache(author_id)
    return _listed(list(map(named, paper.creators[:_MOST_AUTHORS])) for paper in papers)


def venue(papers: Sequence[Paper], context: Context) -> Attributes:
    return _listed(
        [" ".join(name)] if name else [] for name in map(context.conventions.venue, papers)
    )


def venue_words(papers: Sequence[Paper], context: Context) -> Attributes:
    return _listed(map(context.conventions.venue, papers))


def item_type(papers: Sequence[Paper], context: Context) -> Attributes:
    return _listed([paper.item_type] for paper in papers)


def _closeness(values: Sequence[float | None], widths: Sequence[float]) -> Attributes:
    """Overlapping bins of several widths: the nearer two values are, the more they share."""
    rows = np.flatnonzero([value is not None for value in values])
    known = np.array([value for value in values if value is not None], float)
    parts = []
    for level, width in enumerate(widths):
        low, above = np.divmod(known / width, 1)
        for edge, share in ((low, 1 - above), (low + 1, above)):
            ids = (edge.astype(np.int64) * len(widths) + level).astype(np.uint64)
            parts.append(Attributes(rows, ids, np.sqrt(share, dtype=np.float32)))
    return _joined(parts)


def year(papers: Sequence[Paper], context: Context) -> Attributes:
    return _closeness([paper.year for paper in papers], (1, 3))


def era(papers: Sequence[Paper], context: Context) -> Attributes:
    """Closeness in time, on a scale that widens towards the past, where libraries are thin."""
    ages = [None if p.year is None else np.log(max(2040 - p.year, 1)) for p in papers]
    return _closeness(ages, (0.15, 0.4))


def added(papers: Sequence[Paper], context: Context) -> Attributes:
    """People collect one subject at a time."""
    return _closeness([day_added(paper) for paper in papers], (1, 14, 180))


def day_added(paper: Paper) -> int | None:
    try:
        return date.fromisoformat(paper.date_added[:10]).toordinal()
    except ValueError:
        return None


def keywords(papers: Sequence[Paper], context: Context) -> Attributes:
    return _listed([tag.name.casefold() for tag in p.tags if tag.automatic] for p in papers)


def tags(papers: Sequence[Paper], context: Context) -> Attributes:
    return _listed([tag.name.casefold() for tag in p.tags if not tag.automatic] for p in papers)


def collections(papers: Sequence[Paper], context: Context) -> Attributes:
    return _listed(context.with_parents(paper.collections) for paper in papers)


def related(papers: Sequence[Paper], context: Context) -> Attributes:
    return _listed([paper.key, *paper.related] if paper.related else [] for paper in papers)


def usage(papers: Sequence[Paper], context: Context) -> Attributes:
    """Each link is an attribute of both its ends."""
    row = {paper.key: i for i, paper in enumerate(papers)}
    ends = [(key, pair) for pair in context.links for key in pair if key in row]
    return Attributes(
        np.array([row[key] for key, _ in ends], np.intp),
        np.array([_hash(" ".join(sorted(pair))) for _, pair in ends], np.uint64),
        np.array([context.links[pair] for _, pair in ends], np.float32),
    )
