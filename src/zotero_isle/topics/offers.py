"""Sharing out names so that no two can be confused."""

import heapq
from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from zotero_isle.topics.words import classify, tokens

ECHO = 0.55  # the worth of a name that repeats part of another: "Putin" beside "Vladimir Putin"

Identity = frozenset[str]

_GLUE = frozenset(["&", ",", "and", "in", "of", "the"])


class Offer(NamedTuple):
    score: float
    name: str


def assign(offers: Sequence[Sequence[Offer]], taken: Collection[str]) -> dict[int, str]:
    """Each group's name, by index, the best offer first. One may be left without."""
    used = {identity(name) for name in taken}
    said = echoes(taken)
    names: dict[int, str] = {}
    queue = [(-score, n, name, False) for n, some in enumerate(offers) for score, name in some]
    heapq.heapify(queue)
    while queue:
        rank, group, name, is_demoted = heapq.heappop(queue)
        if group in names or identity(name) in used:
            continue
        if not is_demoted and not said.isdisjoint(map(identity, name.split(" & "))):
            heapq.heappush(queue, (rank * ECHO, group, name, True))
        else:
            names[group] = name
            used.add(identity(name))
            said |= _fragments(name)
    return names


def echoes(names: Collection[str]) -> set[Identity]:
    """The identities of these names and of all their parts."""
    return {part for name in names for part in (identity(name), *_fragments(name))}


@lru_cache(maxsize=20_000)
def identity(name: str) -> Identity:
    """The same for names that a reader would confuse: "War & spies", "Spies & wars"."""
    return frozenset(_terms(name))


@lru_cache(maxsize=5000)
def _fragments(name: str) -> frozenset[Identity]:
    """The identity of every run of words in a name."""
    return frozenset(
        frozenset(terms[start:end])
        for terms in (_terms(part)[:10] for part in name.split(" & "))
        for start, end in combinations(range(len(terms) + 1), 2)
    )


def _terms(name: str) -> list[str]:
    return [classify(word).term or word for word in tokens(name.casefold()) if word not in _GLUE]
