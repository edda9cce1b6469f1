"""The graph of papers and terms in which a bridge is looked for."""

from typing import Literal, get_args

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import dijkstra

from zotero_isle.isle.method import Rows
from zotero_isle.topics.hierarchy import products
from zotero_isle.topics.names import Namer
from zotero_isle.topics.phrases import Scores
from zotero_isle.topics.vocabulary import Vocabulary

Favour = Literal["phrases", "tags", "authors"]
FAVOURS: tuple[Favour, ...] = get_args(Favour)

REPEATS = 3  # a favoured term counts this many times
WEAKEST_LINK = 0.03  # cosine; below it two papers share only what any two might
UNRELATED = 0.5  # cosine of text vectors


class Network:
    def __init__(self, namer: Namer, favour: Favour | None) -> None:
        self.relations = namer.relations
        self.vocabulary = Vocabulary(namer, {favour: REPEATS} if favour else {})
        self.counts, self.weights = self.vocabulary.counts, self.vocabulary.weights
        self._costs = self._link()

    def closeness(self, rows: Rows) -> Scores:
        """How near every paper is to these, by their terms and by their place in the library."""
        by_terms = self.weights @ self.weights[rows].mean(axis=0)
        convolved = self.relations.convolved
        by_place = np.maximum(convolved @ convolved[rows].mean(axis=0), 0)
        return np.sqrt(by_terms) * (0.2 + by_place)

    def by_typicality(self, rows: Rows) -> Rows:
        return rows[np.argsort(-self.closeness(rows)[rows], kind="stable")]

    def path(self, start: Rows, goal: Rows) -> Rows:
        """The cheapest chain of papers from any of `start` to any of `goal`, if there is one."""
        cost, previous, _ = dijkstra(
            self._costs, indices=start, min_only=True, return_predecessors=True
        )
        nodes = [int(goal[np.argmin(cost[goal])])]
        if np.isinf(cost[nodes[0]]):
            return start[:0]
        while previous[nodes[-1]] >= 0:
            nodes.append(int(previous[nodes[-1]]))
        return np.array([node for node in reversed(nodes) if node < len(self.relations)])

    def strength(self, one: Rows, other: Rows) -> Scores:
        """What each pair of papers shares; by their meaning too, which crosses languages."""
        shared, vectors = products(self.weights, one, other), self.relations.vectors
        if vectors is None:
            return shared
        return np.maximum(shared, (products(vectors, one, other) - UNRELATED) / 2)

    def _link(self) -> sparse.csr_array:
        """A link costs the inverse of its strength, so a chain of strong ones beats one weak one.

        Neighbours that share only a year or a venue are not linked.
        """
        size = len(self.relations)
        neighbours = self.relations.neighbours
        one, other = sparse.triu(neighbours + neighbours.T, 1).nonzero()
        strength = self.strength(one, other)
        real = strength >= WEAKEST_LINK
        direct = sparse.csr_array((1 / strength[real], (one[real], other[real])), (size, size))
        by_term = self.weights.copy()
        by_term.data = np.where(by_term.data**2 >= WEAKEST_LINK, 1 / (by_term.data**2 + 1e-9), 0)
        by_term.eliminate_zeros()
        return sparse.block_array([[direct + direct.T, by_term], [by_term.T, None]], format="csr")
