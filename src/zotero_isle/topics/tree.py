"""The library's topics: named, nested and overlapping."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from zotero_isle.graph.lazy import lazy
from zotero_isle.graph.relations import Relations
from zotero_isle.isle.method import Rows
from zotero_isle.topics.hierarchy import Level, levels, products
from zotero_isle.topics.names import Namer
from zotero_isle.topics.vocabulary import Vocabulary

NEIGHBOURS = 20
MOST_OF_PARENT = 0.85  # a cluster that holds more of its parent is the same topic


class Topic(NamedTuple):
    name: str  # unique in the tree
    keys: tuple[str, ...]  # its papers, the most typical first
    also: tuple[str, ...]  # papers of other topics that belong here as well
    children: tuple["Topic", ...]  # largest first


class Straddler(NamedTuple):
    key: str
    topics: tuple[str, str]
    balance: float  # 1 if it belongs to both alike


class Node(NamedTuple):
    name: str
    depth: int
    cluster: int  # at that depth
    parent: int | None  # an index into `TopicTree.nodes`


@dataclass(frozen=True)
class TopicTree:
    keys: tuple[str, ...]  # by row
    levels: Sequence[Level]
    nodes: Sequence[Node]  # parents first
    typicality: NDArray[np.float64]  # by row
    drift: int = 0  # papers added or removed since the clustering

    @classmethod
    def grow(cls, namer: Namer) -> "TopicTree":
        relations = namer.relations
        keys = tuple(paper.key for paper in relations.papers)
        if len(keys) < 2:
            return cls(keys, [], [], np.zeros(len(keys)))
        graph, ties = subject_graph(namer)
        found = levels(graph, ties)
        nodes: list[Node] = []
        deepest = np.full(len(keys), -1)  # the node that each row is in so far
        sizes: list[int] = []
        for depth, level in enumerate(found):
            clusters = [
                (cluster, rows, int(deepest[rows[0]]) if depth else None)
                for cluster, rows in level.clusters().items()
                if depth == 0 or len(rows) <= MOST_OF_PARENT * sizes[deepest[rows[0]]]
            ]
            groups, taken = [rows for _, rows, _ in clusters], [node.name for node in nodes]
            names = (
                namer.convincing(groups, taken) if depth else dict(enumerate(namer.name(groups)))
            )
            # A lone child would only give its parent a second name.
            children = Counter(node.parent for node in nodes)
            children.update(clusters[index][2] for index in names)
            for index, (cluster, rows, parent) in enumerate(clusters):
                if index in names and (parent is None or children[parent] > 1):
                    nodes.append(Node(names[index], depth, cluster, parent))
                    deepest[rows] = len(sizes)
                    sizes.append(len(rows))
        return cls(keys, found, nodes, graph.sum(axis=0) + graph.sum(axis=1))

    def carried_over(self, relations: Relations) -> "TopicTree":
        """The same topics, where each new paper joins those of its nearest old one."""
        keys = tuple(paper.key for paper in relations.papers)
        if keys == self.keys:
            return self
        old_row = {key: row for row, key in enumerate(self.keys)}
        source = np.array([old_row.get(key, -1) for key in keys], dtype=np.intp)
        is_old = source >= 0
        for row in np.flatnonzero(~is_old):
            near = relations.neighbours[[row]]
            known = np.flatnonzero(is_old[near.indices])
            if len(known):
                source[row] = source[near.indices[known[np.argmax(near.data[known])]]]
        moved = [
            Level(
                np.where(source >= 0, level.first[source], -1),
                np.where(is_old, level.second[source], -1),
                level.balance[source],
            )
            for level in self.levels
        ]
        drift = self.drift + len(keys) + len(self.keys) - 2 * int(is_old.sum())
        typicality = self.typicality[source] * is_old
        return replace(self, keys=keys, levels=moved, typicality=typicality, drift=drift)

    @lazy
    def members(self) -> list[Rows]:
        """Each node's rows, the most typical first."""
        clusters = [level.clusters() for level in self.levels]
        rows = [clusters[n.depth].get(n.cluster, np.zeros(0, np.intp)) for n in self.nodes]
        return [some[np.argsort(-self.typicality[some], kind="stable")] for some in rows]

    @lazy
    def topics(self) -> tuple[Topic, ...]:
        guests = [level.guests() for level in self.levels]
        children: dict[int | None, list[Topic]] = {}
        for number, node in reversed(list(enumerate(self.nodes))):
            if keys := tuple(self.keys[row] for row in self.members[number]):
                also = tuple(self.keys[row] for row in guests[node.depth].get(node.cluster, ()))
                topic = Topic(node.name, keys, also, _by_size(children.pop(number, [])))
                children.setdefault(node.parent, []).append(topic)
        return _by_size(children.get(None, []))

    def straddlers(self) -> list[Straddler]:
        """Papers in two broad topics first, then those in two parts of one."""
        names = {(node.depth, node.cluster): node.name for node in self.nodes}
        found: dict[int, Straddler] = {}
        for depth, level in enumerate(self.levels[:2]):
            rows = np.flatnonzero(level.second >= 0)
            # A paper that is near nothing is between everything: that is not straddling.
            merit = level.balance[rows] * np.minimum(self.typicality[rows], self.typicality.mean())
            for row in rows[np.argsort(-merit, kind="stable")].tolist():
                one, other = (names.get((depth, c[row])) for c in (level.first, level.second))
                if one and other and row not in found:
                    found[row] = Straddler(self.keys[row], (one, other), float(level.balance[row]))
        return list(found.values())

    @lazy
    def zoom_levels(self) -> list[int]:
        """For each node, the zoom at which it is a label; 0 if its children speak for it."""
        parents = {node.parent for node in self.nodes}
        return [
            int(number not in parents)
            if node.parent is None
            else 1 + (self.nodes[node.parent].parent is not None)
            for number, node in enumerate(self.nodes)
        ]


def subject_graph(namer: Namer) -> tuple[sparse.csr_array, sparse.csr_array]:
    """Neighbours, weighed by the subject that they share rather than by author, venue or year.

    The first graph also favours links within one part of the library, which sharpens clusters and
    hides the papers between them. The second does not.
    """
    links = namer.relations.neighbour_lists.graph(NEIGHBOURS).tocoo()
    by_terms = products(Vocabulary(namer, {"authors": 0}).weights, *links.coords)
    by_place = np.maximum(products(namer.relations.convolved, *links.coords), 0)
    ties = by_terms + links.data / 3
    sharp, plain = (
        sparse.csr_array((w, links.coords), links.shape) for w in (ties * by_place**2, ties)
    )
    return sharp, plain


def _by_size(topics: Sequence[Topic]) -> tuple[Topic, ...]:
    return tuple(sorted(topics, key=lambda topic: (-len(topic.keys), topic.name)))
