"""The graph of papers and terms in which a bridge is looked for."""

from typing import Literal, get_args

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import dijkstra

from zotero_isle.isle.method import Rows
from zotero_isle.topics.names import Namer

Favour = Literal["phrases", "tags", "authors"]
FAVOURS: tuple[Favour, ...] = get_args(Favour)

REPEATS = 3  # a favoured term counts this many times
WEAKEST_LINK = 0.03  # cosine; below it two papers share only what any two might
CORE = 6  # papers that stand for a larger end


class Network:
    """Terms are the library's phrases, then its tags, collections and authors."""

    def __init__(self, namer: Namer, favour: Favour | None) -> None:
        self.relations, self._phrases, filing = namer.relations, namer.lexicon.phrases, namer.filing
        self._phrase_ids = np.flatnonzero(
            (namer.quality >= 0.3) | (namer.quality >= 0.02) & (self._phrases.length == 1)
        )
        headings = [
            n
            for n, heading in enumerate(filing.headings)
            if heading.kind != "venue" and 2 <= filing.sizes[n] <= len(self.relations) / 2 + 1
        ]
        self._headings = [filing.headings[n] for n in headings]
        self.kinds = np.array(
            ["phrases" if self._phrases.length[p] > 1 else "words" for p in self._phrase_ids]
            + ["authors" if heading.kind == "author" else "tags" for heading in self._headings]
        )
        quality = np.concatenate([namer.quality[self._phrase_ids], np.full(len(headings), 0.6)])
        self.readable = quality * np.where(self.kinds == favour, REPEATS, 1)
        found = sparse.hstack(
            [self._phrases.weights[:, self._phrase_ids], filing.members[:, headings] * 0.5], "csr"
        )
        self.counts = _scaled(found, np.where(self.kinds == favour, REPEATS, 1.0))
        self.idf = np.log((len(self.relations) + 1) / (1 + found.sign().sum(axis=0)))
        weighted = _scaled(self.counts, self.idf)
        length = np.maximum(np.sqrt(weighted.power(2).sum(axis=1)), 1e-9)
        self.weights = sparse.csr_array(sparse.diags_array(1 / length) @ weighted)
        self._costs = self._link()

    def text(self, term: int) -> str:
        if term < len(self._phrase_ids):
            return self._phrases.text(self._phrase_ids[term])
        return self._headings[term - len(self._phrase_ids)].name

    def closeness(self, rows: Rows) -> np.ndarray:
        """How near every paper is to these, by their terms and by their place in the library."""
        by_terms = self.weights @ self.weights[rows].mean(axis=0)
        convolved = self.relations.convolved
        by_place = np.maximum(convolved @ convolved[rows].mean(axis=0), 0)
        return np.sqrt(by_terms) * (0.2 + by_place)

    def core(self, rows: Rows) -> Rows:
        """The most typical of these papers: a bridge between two shores would be no bridge."""
        return rows[np.argsort(-self.closeness(rows)[rows], kind="stable")[:CORE]]

    def path(self, start: Rows, goal: Rows) -> Rows | None:
        """The papers on the cheapest way from any of `start` to any of `goal`."""
        cost, previous, _ = dijkstra(
            self._costs, indices=start, min_only=True, return_predecessors=True
        )
        nodes = [int(goal[np.argmin(cost[goal])])]
        if np.isinf(cost[nodes[0]]):
            return None
        while previous[nodes[-1]] >= 0:
            nodes.append(int(previous[nodes[-1]]))
        return np.array([node for node in reversed(nodes) if node < len(self.relations)])

    def strength(self, one: Rows, other: Rows) -> np.ndarray:
        """What each pair of papers shares; by their meaning too, which crosses languages."""
        shared = np.zeros(len(one))
        for start in range(0, len(one), 20_000):
            a, b = one[start : start + 20_000], other[start : start + 20_000]
            cosine = (self.weights[a] * self.weights[b]).sum(axis=1)
            if (vectors := self.relations.vectors) is not None:
                cosine = np.maximum(
                    cosine, (np.einsum("ij,ij->i", vectors[a], vectors[b]) - 0.5) / 2
                )
            shared[start : start + 20_000] = cosine
        return shared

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


def _scaled(matrix: sparse.csr_array, by_column: np.ndarray) -> sparse.csr_array:
    cells = (matrix.data * by_column[matrix.indices], matrix.indices, matrix.indptr)
    return sparse.csr_array(cells, shape=matrix.shape)
