"""HiReCS: deterministic, hierarchical, overlapping clustering of a weighted graph."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Nodes = NDArray[np.intp]

# Real weights are never exactly equal, so gains this close count as equally good. The margin widens
# each round, or large clusters would take in the rest one node at a time, in quadratic time.
FIRST_TIE, WIDENING, WIDEST_TIE = 0.02, 0.01, 0.3
MOST_REPLICAS = 3  # a node with more partners is a hub, and takes them all in


def rounds(graph: sparse.csr_array) -> Iterator[sparse.csr_array]:
    """Each round's merges, as its nodes by the next round's. Every row sums to 1.

    Two nodes merge when each is the other's best gain in modularity. A node with several equally
    good partners is split into replicas, which share its links equally.
    """
    total, tie = graph.sum(), FIRST_TIE
    while total > 0 and (pairs := _mutual_best(graph, total, tie)).size:
        merges = _merge(pairs, graph.shape[0])
        graph = sparse.csr_array(merges.T.tocsr() @ graph @ merges)
        tie = min(tie + WIDENING, WIDEST_TIE)
        yield merges


def _mutual_best(graph: sparse.csr_array, total: float, tie: float) -> Nodes:
    size = graph.shape[0]
    one, other = np.repeat(np.arange(size), np.diff(graph.indptr)), graph.indices
    degree = np.bincount(one, graph.data, size)
    once = one < other
    one, other = one[once], other[once]
    gain = graph.data[once] - degree[one] * degree[other] / total
    best = np.zeros(size)
    np.maximum.at(best, one, gain)
    np.maximum.at(best, other, gain)
    mutual = (gain > 1e-12 * total) & (gain >= (1 - tie) * np.maximum(best[one], best[other]))
    return np.stack([one[mutual], other[mutual]])


def _merge(pairs: Nodes, size: int) -> sparse.csr_array:
    pairs = _untangle(pairs, size)
    partners = np.bincount(pairs.ravel(), minlength=size)
    swap = partners[pairs[0]] > partners[pairs[1]]
    leaf, centre = np.where(swap, pairs[::-1], pairs)
    # A cluster is known by its hub, or else by its leaf; a node without a partner stays itself.
    cluster = np.where(partners[centre] > MOST_REPLICAS, centre, leaf)
    single = np.flatnonzero(partners == 0)
    node = np.concatenate([leaf, centre, single])
    _, column = np.unique(np.concatenate([cluster, cluster, single]), return_inverse=True)
    return sparse.csr_array((1 / np.maximum(partners[node], 1), (node, column)))


def _untangle(pairs: Nodes, size: int) -> Nodes:
    """Keep the pairs that form stars, and a matching among the rest.

    Splitting both ends of a pair would make more clusters than there were nodes, for ever.
    """
    partners = np.bincount(pairs.ravel(), minlength=size)
    kept = (partners[pairs] == 1).any(axis=0)
    scrambled = (pairs[0] * 2654435761 + pairs[1] * 40503) ** 2 % 1000003
    rank = np.lexsort((pairs[1], pairs[0], scrambled)).argsort()
    while (free := np.flatnonzero(~np.isin(pairs, pairs[:, kept]).any(axis=0))).size:
        first = np.full(size, len(rank))
        np.minimum.at(first, pairs[:, free].ravel(), np.tile(rank[free], 2))
        kept[free] = (first[pairs[:, free]] == rank[free]).all(axis=0)
    return pairs[:, kept]
