"""A route between two ends, through a few named topics with their terms and papers."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from zotero_isle.errors import IsleError
from zotero_isle.isle.method import Rows
from zotero_isle.topics.bridges.ends import End
from zotero_isle.topics.bridges.network import Network
from zotero_isle.topics.bridges.themes import Theme, find_themes, route, weakest
from zotero_isle.topics.names import Namer
from zotero_isle.topics.phrases import contains
from zotero_isle.topics.words import terms_of

THEMES = {1: 3, 2: 4, 3: 6, 4: 10, 5: 16}  # by detail
CORE = 4  # papers that stand for a larger end: between its fringes there would be no bridge
TERMS, PAPERS = 6, 4  # shown for a step
LONGEST = 90  # characters of either end in the title
TENUOUS = 0.06  # the strength of a path's weakest link

_SENTENCE = re.compile(
    r"\S.*?(?:(?<=\w\w|\W\W|\w[)\]%”’\"])[.!?؟।](?=\s+[^a-z\s])|[。！？]|$)", re.S
)

Named = tuple[str, Rows]


class Evidence(NamedTuple):
    key: str
    abstract: str
    sentence: tuple[int, int]  # the slice of the abstract that matches best; empty if none does


class Step(NamedTuple):
    name: str
    keys: tuple[str, ...]  # all its papers, best first
    terms: tuple[str, ...]
    papers: tuple[Evidence, ...]


class Bridge(NamedTuple):
    source: End  # with its most typical papers
    target: End
    connected: bool  # False: the library has no real connection, and there are no steps
    tenuous: bool = False  # somewhere it hangs on a word or two
    steps: tuple[Step, ...] = ()
    detours: tuple[Step, ...] = ()  # topics beside the route, through which it could be led
    path: tuple[str, ...] = ()  # the chain of papers around which the topics were found

    @property
    def title(self) -> str:
        names = (end.name for end in (self.source, self.target))
        return " → ".join(n if len(n) <= LONGEST else f"{n[:LONGEST].rstrip()}…" for n in names)

    @property
    def keys(self) -> list[str]:
        """The papers worth keeping, in the order of the route."""
        between = [paper.key for step in self.steps for paper in step.papers]
        return list(dict.fromkeys([self.source.keys[0], *between, self.target.keys[0]]))


def build(namer: Namer, network: Network, stops: Sequence[Named], detail: int) -> Bridge:
    """`stops` are the source, what to pass through, and the target."""
    if detail not in THEMES:
        raise IsleError(f"The detail of a bridge is a whole number from 1 to {len(THEMES)}.")
    if set(stops[0][1]) == set(stops[-1][1]):
        raise IsleError("Both ends of the bridge are the same papers. Choose another end.")
    ends = [network.by_typicality(rows) for _, rows in stops]
    source, target = (End(stops[end][0], _keys(namer, ends[end][:CORE])) for end in (0, -1))
    paths = [_path(network, start, goal) for start, goal in pairwise(ends)]
    if not all(map(len, paths)):
        return Bridge(source, target, connected=False)

    describe = partial(_step, namer, network, [name for name, _ in stops])
    vias = [describe(name, _as_theme(network, rows)) for name, rows in stops[1:-1]]
    steps: list[Step] = []
    detours: list[Step] = []
    for leg, (path, pair) in enumerate(zip(paths, pairwise(ends), strict=True)):
        themes = find_themes(network, _once([pair[0][:1], path, pair[1][:1]]), THEMES[detail])
        way = route(themes, *(namer.relations.convolved[end[:CORE]].mean(axis=0) for end in pair))
        told = [*vias, *steps]
        names = namer.name([theme.rows for theme in themes], [step.name for step in told])
        found = [describe(*named) for named in zip(names, themes, strict=True)]
        steps += [found[n] for n in way if not any(_is_mostly(found[n], step) for step in told)]
        steps += vias[leg : leg + 1]
        detours += [step for n, step in enumerate(found) if n not in way]
    tenuous = min(weakest(network, path) for path in paths) < TENUOUS
    chain = _keys(namer, _once(paths))
    return Bridge(source, target, True, tenuous, tuple(steps), tuple(detours), chain)


def _path(network: Network, start: Rows, goal: Rows) -> Rows:
    between_cores = network.path(start[:CORE], goal[:CORE])
    return between_cores if len(between_cores) else network.path(start, goal)


def _as_theme(network: Network, rows: Rows) -> Theme:
    return Theme(network.by_typicality(rows), network.weights[rows].mean(axis=0), np.zeros(0))


def _once(parts: Sequence[Rows]) -> Rows:
    return np.array(list(dict.fromkeys(np.concatenate(parts).tolist())))


def _step(namer: Namer, network: Network, sought: Sequence[str], name: str, theme: Theme) -> Step:
    stop = namer.relations.stop_words
    shared = network.counts[theme.rows].sign().sum(axis=0) >= min(2, len(theme.rows))
    merit = theme.terms * network.vocabulary.readable * shared
    texts: dict[tuple[str, ...], str] = {}
    weights: dict[tuple[str, ...], float] = {}
    for term in np.argsort(-merit, kind="stable")[: min(5 * TERMS, np.count_nonzero(merit))]:
        terms = terms_of(network.vocabulary.text(term), stop)
        weights[terms] = max(weights.get(terms, 0), merit[term])
        if not any(contains(terms, other) or contains(other, terms) for other in texts):
            texts[terms] = network.vocabulary.text(term)

    weights |= {terms_of(text, stop): merit.max(initial=0) for text in (name, *sought)}
    papers = []
    for row in theme.rows[:PAPERS]:
        abstract = namer.relations.abstract(row)
        span = _best_sentence(abstract, weights, stop)
        papers.append(Evidence(namer.relations.papers[row].key, abstract, span))
    return Step(name, _keys(namer, theme.rows), tuple(texts.values())[:TERMS], tuple(papers))


def _best_sentence(
    abstract: str, weights: dict[tuple[str, ...], float], stop: frozenset[str]
) -> tuple[int, int]:
    best, span = 0.0, (0, 0)
    for sentence in _SENTENCE.finditer(abstract[:5000]):
        terms = terms_of(sentence[0], stop)
        matched = sum(weight for phrase, weight in weights.items() if contains(terms, phrase))
        if (score := matched / np.sqrt(len(terms) + 10)) > best:
            best, span = score, sentence.span()
    return span


def _is_mostly(step: Step, other: Step) -> bool:
    return 2 * len(set(step.keys).intersection(other.keys)) > len(step.keys)


def _keys(namer: Namer, rows: Rows) -> tuple[str, ...]:
    return tuple(namer.relations.papers[row].key for row in rows)
