"""From the rounds of HiReCS to a few nested levels of overlapping clusters."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from zotero_isle.topics.hirecs import Nodes, rounds

DEPTH = 3
BRANCHING = 3.5  # how much smaller a level's clusters are than those above
SMALLEST, UNDIVIDED = 4, 10  # nodes in a cluster, and in one that is not divided further
OVERLAP = 0.6  # a node is also in a cluster that draws it this strongly, relative to its own
SWEEPS = 8
_BLOCK = 20_000


class Level(NamedTuple):
    """Each node's cluster, or -1, and another that it also belongs to."""

    first: Nodes
    second: Nodes
    balance: NDArray[np.float64]  # how strongly the second draws it, relative to the first

    def clusters(self) -> dict[int, Nodes]:
        return _group(self.first)

    def guests(self) -> dict[int, Nodes]:
        return _group(self.second)


def levels(graph: sparse.csr_array, ties: sparse.csr_array | None = None) -> list[Level]:
    """Coarsest first. A cluster lies within one cluster of the level before.

    Whether a node also belongs to a second cluster is judged by `ties`, if they are given.
    """
    graph = strengthen(graph)
    ties = graph if ties is None else ties + ties.T
    parent = np.zeros(graph.shape[0], dtype=np.intp)
    found: list[Level] = []
    for cut in _cuts(graph):
        first = _settle(_within(graph, parent), cut, parent)
        if not found:  # too few to be a cluster, but not without ties
            first = np.where(first >= 0, first, _strongest(ties @ _members(first))[0])
        found.append(_with_overlaps(_within(ties, parent), first))
        parent = first
    return found


def strengthen(graph: sparse.csr_array) -> sparse.csr_array:
    """Symmetric, with more weight on links that common neighbours confirm.

    The first rounds see single links only, and a merge is never undone.
    """
    graph = sparse.csr_array(graph.maximum(0), dtype=np.float64)
    graph = graph - sparse.diags_array(graph.diagonal())
    near = graph + sparse.diags_array(graph.max(axis=1).toarray())
    near = sparse.diags_array(1 / np.maximum(np.sqrt(near.power(2).sum(axis=1)), 1e-12)) @ near
    one, other = graph.nonzero()
    common = products(near, one, other)
    confirmed = graph * sparse.csr_array((common, (one, other)), shape=graph.shape)
    return sparse.csr_array(confirmed + confirmed.T)


def products(table: sparse.csr_array, one: Nodes, other: Nodes) -> NDArray[np.float64]:
    """Of each row of `one` with its row of `other`, a block at a time. The table may be dense."""
    found = np.zeros(len(one))
    for start in range(0, len(one), _BLOCK):
        part = slice(start, start + _BLOCK)
        found[part] = (table[one[part]] * table[other[part]]).sum(axis=1)
    return found


def _cuts(graph: sparse.csr_array) -> list[Nodes]:
    """Each node's last cluster, and then its last before that was a given part of the size."""
    size = graph.shape[0]
    lineage = [np.arange(size)]
    for merges in rounds(graph):
        lineage.append(_strongest(merges)[0][lineage[-1]].astype(np.int32))
    cuts, final = [lineage[-1]], np.bincount(lineage[-1])[lineage[-1]]
    for depth in range(1, DEPTH):
        largest, cut = np.maximum(final / BRANCHING**depth, UNDIVIDED), lineage[0]
        for number, cluster in enumerate(lineage):
            cut = np.where(np.bincount(cluster)[cluster] <= largest, cluster + number * size, cut)
        cuts.append(cut)
    return cuts


def _within(graph: sparse.csr_array, parent: Nodes) -> sparse.csr_array:
    links = graph.tocoo()
    inside = (parent[links.row] == parent[links.col]) & (parent[links.row] >= 0)
    graph = sparse.csr_array((links.data * inside, links.coords), shape=graph.shape)
    graph.eliminate_zeros()
    return graph


def _settle(graph: sparse.csr_array, cut: Nodes, parent: Nodes) -> Nodes:
    """Let each node go over to the cluster that its links favour, within its parent."""
    first = np.unique(parent * (int(cut.max()) + 1) + cut, return_inverse=True)[1]
    first[parent < 0] = -1
    node = np.arange(len(first))
    for sweep in range(SWEEPS):
        first = _without_crumbs(first)
        favoured, _ = _strongest(_votes(graph, first, parent))
        # Half of the nodes at a time, or two neighbours would swap places for ever.
        first = np.where((node % 2 == sweep % 2) | (favoured < 0), favoured, first)
    return _without_crumbs(first)


def _with_overlaps(graph: sparse.csr_array, first: Nodes) -> Level:
    votes = (graph @ _members(first)).tocoo()
    is_own = votes.col == first[votes.row]
    own = np.bincount(votes.row, votes.data * is_own, len(first))
    others = sparse.csr_array((votes.data * ~is_own, votes.coords), shape=votes.shape)
    second, draw = _strongest(others)
    balance = np.minimum(own, draw) / np.maximum(np.maximum(own, draw), 1e-12)
    return Level(first, np.where(balance >= OVERLAP, second, -1), balance)


def _votes(graph: sparse.csr_array, cluster: Nodes, parent: Nodes) -> sparse.csr_array:
    """Each node's weight of links into each cluster, beyond what chance would give."""
    members, degree = _members(cluster), graph.sum(axis=1)
    votes = (graph @ members).tocoo()
    total = np.bincount(parent + 1, degree)[parent[votes.row] + 1]
    others = (degree @ members)[votes.col] - degree[votes.row] * (cluster[votes.row] == votes.col)
    votes.data -= degree[votes.row] * others / total
    return votes.tocsr()


def _members(cluster: Nodes) -> sparse.csr_array:
    node = np.flatnonzero(cluster >= 0)
    return sparse.csr_array((np.ones(len(node)), (node, cluster[node])), (len(cluster),) * 2)


def _strongest(matrix: sparse.csr_array) -> tuple[Nodes, NDArray[np.float64]]:
    """Each row's greatest positive entry and its column, or -1."""
    size = matrix.shape[0]
    row = np.repeat(np.arange(size), np.diff(matrix.indptr))
    value, column = np.zeros(size), np.full(size, -1)
    np.maximum.at(value, row, matrix.data)
    best = (matrix.data == value[row]) & (matrix.data > 0)
    np.maximum.at(column, row[best], matrix.indices[best].astype(np.intp))
    return column, value


def _without_crumbs(cluster: Nodes) -> Nodes:
    return np.where(np.bincount(cluster + 1)[cluster + 1] >= SMALLEST, cluster, -1)


def _group(cluster: Nodes) -> dict[int, Nodes]:
    order = np.argsort(cluster, kind="stable")
    ids, starts = np.unique(cluster[order], return_index=True)
    groups = zip(ids, np.split(order, starts[1:]), strict=False)
    return {int(number): nodes for number, nodes in groups if number >= 0}
