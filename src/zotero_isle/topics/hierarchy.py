"""From the rounds of HiReCS to a few nested levels of overlapping clusters."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from zotero_isle.topics.hirecs import Nodes, rounds

DEPTH = 3
BRANCHING = 4.5  # how much smaller a level's clusters are than those above
SMALLEST = 4  # papers
OVERLAP = 0.6  # a node is also in a cluster that draws it this strongly, relative to its own
SWEEPS = 8


class Level(NamedTuple):
    """Each node's cluster, or -1, and another that it also belongs to."""

    first: Nodes
    second: Nodes
    balance: NDArray[np.float64]  # how strongly the second draws it, relative to the first

    def clusters(self) -> dict[int, Nodes]:
        return _group(self.first)

    def guests(self) -> dict[int, Nodes]:
        return _group(self.second)


def levels(graph: sparse.csr_array, smallest: int = SMALLEST) -> list[Level]:
    """Coarsest first. A cluster lies within one cluster of the level before."""
    graph = strengthen(graph)
    parent = np.zeros(graph.shape[0], dtype=np.intp)
    found: list[Level] = []
    for shares in _cuts(graph, smallest):
        level = _settle(graph, shares, parent, smallest)
        found.append(level)
        parent = level.first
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
    common = np.zeros(len(one))
    for start in range(0, len(one), 100_000):
        part = slice(start, start + 100_000)
        common[part] = (near[one[part]] * near[other[part]]).sum(axis=1)
    confirmed = graph * sparse.csr_array((common, (one, other)), shape=graph.shape)
    return sparse.csr_array(confirmed + confirmed.T)


def _cuts(graph: sparse.csr_array, smallest: int) -> list[sparse.csr_array]:
    """Nodes by clusters after the last round, and after earlier ones with smaller clusters."""
    merges = list(rounds(graph))
    sizes, typical = np.ones(graph.shape[0]), []
    for merge in merges:
        sizes = sizes @ merge
        typical.append(sizes @ sizes / sizes.sum())  # of the cluster that a node is in
    wanted = [size / BRANCHING**depth for size in typical[-1:] for depth in range(1, DEPTH)]
    chosen = {int(np.argmin(abs(np.log(typical) - np.log(w)))) for w in wanted if w >= smallest}
    cuts: list[sparse.csr_array] = []
    shares = sparse.eye_array(graph.shape[0], format="csr")
    for number, merge in enumerate(merges):
        shares = shares @ merge
        if number in chosen or number == len(merges) - 1:
            cuts.insert(0, shares)
    return cuts


def _settle(
    graph: sparse.csr_array, shares: sparse.csr_array, parent: Nodes, smallest: int
) -> Level:
    """Let each node go over to the cluster that its links favour, within its parent."""
    links = graph.tocoo()
    inside = (parent[links.row] == parent[links.col]) & (parent[links.row] >= 0)
    graph = sparse.csr_array((links.data * inside, links.coords), shape=graph.shape)
    graph.eliminate_zeros()
    first, _ = _strongest(shares)
    first = np.unique(parent * shares.shape[1] + first, return_inverse=True)[1]
    node = np.arange(len(first))
    for sweep in range(SWEEPS):
        first = _without_crumbs(first, smallest)
        favoured, _ = _strongest(_votes(graph, first))
        # Half of the nodes at a time, or two neighbours would swap places for ever.
        first = np.where((node % 2 == sweep % 2) | (favoured < 0), favoured, first)
    first = _without_crumbs(first, smallest)

    votes = _votes(graph, first).tocoo()
    is_own = votes.col == first[votes.row]
    own = np.bincount(votes.row, votes.data * is_own, len(first))
    others = sparse.csr_array((votes.data * ~is_own, votes.coords), shape=votes.shape)
    second, draw = _strongest(others)
    balance = np.minimum(own, draw) / np.maximum(np.maximum(own, draw), 1e-12)
    return Level(first, np.where(balance >= OVERLAP, second, -1), balance)


def _votes(graph: sparse.csr_array, cluster: Nodes) -> sparse.csr_array:
    """Each node's weight of links into each cluster, beyond what chance would give."""
    node = np.flatnonzero(cluster >= 0)
    members = sparse.csr_array((np.ones(len(node)), (node, cluster[node])), shape=graph.shape)
    degree = graph.sum(axis=1)
    votes = (graph @ members).tocoo()
    votes.data -= degree[votes.row] * (degree @ members)[votes.col] / (2 * degree.sum())
    return votes.tocsr()


def _strongest(matrix: sparse.csr_array) -> tuple[Nodes, NDArray[np.float64]]:
    """Each row's greatest positive entry and its column, or -1."""
    size = matrix.shape[0]
    row = np.repeat(np.arange(size), np.diff(matrix.indptr))
    value, column = np.zeros(size), np.full(size, -1)
    np.maximum.at(value, row, matrix.data)
    best = (matrix.data == value[row]) & (matrix.data > 0)
    np.maximum.at(column, row[best], matrix.indices[best].astype(np.intp))
    return column, value


def _without_crumbs(cluster: Nodes, smallest: int) -> Nodes:
    return np.where(np.bincount(cluster + 1)[cluster + 1] >= smallest, cluster, -1)


def _group(cluster: Nodes) -> dict[int, Nodes]:
    order = np.argsort(cluster, kind="stable")
    ids, starts = np.unique(cluster[order], return_index=True)
    groups = zip(ids, np.split(order, starts[1:]), strict=False)
    return {int(number): nodes for number, nodes in groups if number >= 0}
