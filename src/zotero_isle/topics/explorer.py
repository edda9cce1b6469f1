"""Topics, concepts and bridges of one library, each computed when it is first asked for."""

import threading
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain

import numpy as np

from zotero_isle.graph.lazy import lazy
from zotero_isle.graph.relations import Relations
from zotero_isle.isle.method import Points, Rows
from zotero_isle.library.paper import Paper
from zotero_isle.topics.bridges.bridge import Bridge, build
from zotero_isle.topics.bridges.ends import Group, NotFound, resolve
from zotero_isle.topics.bridges.network import FAVOURS, Favour, Network
from zotero_isle.topics.concepts import Concepts, concepts
from zotero_isle.topics.labels import Label, labels
from zotero_isle.topics.names import Namer
from zotero_isle.topics.tree import Straddler, Topic, TopicTree

MOST_DRIFT = 0.1  # the share of papers that may come or go before topics are found afresh
INTERESTS = 3  # a paper is ranked by this many of the user's papers nearest to it


class Explorer:
    """It never changes what it answers, so any thread may use it."""

    def __init__(self, relations: Relations, namer: Namer) -> None:
        self.relations, self.namer = relations, namer
        self._tree: TopicTree | None = None
        self._building = threading.Lock()
        self._network: tuple[Favour | None, Network] | None = None

    def updated(self, relations: Relations, namer: Namer) -> "Explorer":
        """For the library after a change. A small one leaves the topics as they are."""
        explorer, tree = Explorer(relations, namer), self._tree
        same_vectors = (relations.vectors is None) == (self.relations.vectors is None)
        if tree and tree.nodes and same_vectors and namer.marks == self.namer.marks:
            changed = tree.drift + len(relations.row.keys() ^ self.relations.row.keys())
            if changed <= MOST_DRIFT * len(relations):
                explorer._tree = tree.carried_over(relations)
        return explorer

    @property
    def ready(self) -> bool:
        """Whether the topics are built, and `labels` is therefore quick."""
        return self._tree is not None

    def build(self) -> TopicTree:
        with self._building:
            if self._tree is None:
                self._tree = TopicTree.grow(self._exact_namer)
            return self._tree

    def topics(self) -> tuple[Topic, ...]:
        """The broadest topics, largest first, each with its children."""
        return self.build().topics

    def topic(self, name: str) -> Topic:
        for topic in self._every_topic():
            if topic.name.casefold() == name.strip().casefold():
                return topic
        raise NotFound(f"There is no topic “{name[:100]}” now. Look at the list of topics again.")

    def terms(self, keys: Iterable[str], count: int = 8) -> list[str]:
        """The phrases that set these papers apart."""
        return self.namer.terms(self._rows(keys), count)

    def straddlers(self) -> list[Straddler]:
        return self.build().straddlers()

    def labels(self, xy: Points, taken: Collection[str] = ()) -> list[Label]:
        """The finer labels of a map with these positions, whose regions are named `taken`."""
        return labels(self.build(), xy, taken)

    def generic_terms(self) -> list[str]:
        """Those that the entropy test finds and the user has not rescued, the clearest first."""
        lexicon = self.namer.lexicon
        return [lexicon.phrases.text(term) for term in lexicon.generic if self.namer.excluded[term]]

    def paper(self, key: str) -> Paper:
        if key not in self.relations.row:
            raise NotFound(f"There is no paper with the key {key[:100]} on this map.")
        return self.relations.papers[self.relations.row[key]]

    def concepts(self, key: str) -> Concepts:
        return concepts(self.namer, self.relations.row[self.paper(key).key])

    def rank(self, keys: Sequence[str], interests: Iterable[str]) -> list[str]:
        """`keys`, the closest first to the papers that the user has placed or read."""
        rows, liked = self._rows(keys), self._rows(interests)
        if not len(liked):
            return [key for key in keys if key in self.relations.row]
        places = self.relations.convolved
        closeness = np.zeros(len(rows))
        for start in range(0, len(rows), 500):
            some = rows[start : start + 500]
            similarity = (places[some] @ places[liked].T) * (some[:, None] != liked)
            closeness[start : start + 500] = np.sort(similarity)[:, -INTERESTS:].mean(axis=1)
        return [
            self.relations.papers[row].key for row in rows[np.argsort(-closeness, kind="stable")]
        ]

    def bridge(
        self,
        source: str | Group,
        target: str | Group,
        *,
        via: str | Group | None = None,
        detail: int = 3,
        favour: Favour | None = None,
        regions: Sequence[Group] = (),
    ) -> Bridge:
        """How the library connects two things, in steps from coarse (detail 1) to fine (5).

        Each is a region or topic, or text: a key, the name of one of `regions`, a title, a tag,
        a collection, an author, a term, or the name of a topic.
        """
        if favour is not None and favour not in FAVOURS:
            raise NotFound(f"A bridge cannot favour {favour!r}. Choose {', '.join(FAVOURS)}.")
        namer, cached = self._exact_namer, self._network
        ends = [resolve(namer, end, regions, self._every_topic()) for end in (source, target)]
        if cached is None or cached[0] != favour:
            cached = self._network = favour, Network(namer, favour)
        network = cached[1]
        if via is not None:

            def on_offer() -> Iterator[Group]:
                plain = build(namer, network, ends, detail)
                yield from (*plain.steps, *plain.detours)

            ends.insert(1, resolve(namer, via, chain(on_offer(), regions), self._every_topic()))
        return build(namer, network, ends, detail)

    @lazy
    def _exact_namer(self) -> Namer:
        """One whose lexicon has every paper, in its present row."""
        known = self.namer.lexicon
        rows = known.rows_of(self.relations.papers)
        if np.array_equal(rows, np.arange(len(known.papers))):
            return self.namer
        return Namer(self.relations, self.namer.marks)

    def _every_topic(self) -> Iterator[Topic]:
        topics = list(self.topics())
        for topic in topics:
            topics += topic.children
            yield topic

    def _rows(self, keys: Iterable[str]) -> Rows:
        row = self.relations.row
        return np.array([row[key] for key in dict.fromkeys(keys) if key in row], dtype=np.intp)
