"""HiReCS against Louvain, on planted communities and on the collections of real libraries.

python benchmarks/topics_quality.py [LIBRARY ...]
"""

import sys
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import networkx as nx
import numpy as np
from scipy import sparse
from scipy.special import entr

from zotero_isle.graph.relations import Relations
from zotero_isle.library.files import read_library
from zotero_isle.topics.hierarchy import levels, strengthen
from zotero_isle.topics.hirecs import rounds
from zotero_isle.topics.names import Namer
from zotero_isle.topics.tree import subject_graph

NODES, DEGREE, SEEDS = 2000, 20, 3
SMALLEST_COLLECTION = 10


def table(cover, size):
    members = np.zeros((len(cover), size), dtype=np.float32)
    for row, nodes in zip(members, cover, strict=True):
        row[list(nodes)] = 1
    return members


def overlapping_nmi(one, other, size):
    """McDaid, Greene and Hurley's, normalised by the greater entropy."""
    x, y = table(one, size), table(other, size)
    px, py, both = x.mean(axis=1)[:, None], y.mean(axis=1)[None], x @ y.T / size
    h11, h10, h01, h00 = (
        entr(np.clip(p, 0, 1)) for p in (both, px - both, py - both, 1 - px - py + both)
    )
    hx, hy = entr(px) + entr(1 - px), entr(py) + entr(1 - py)
    shared = np.where(h11 + h00 >= h10 + h01, hx + hy - (h11 + h10 + h01 + h00), 0)
    mutual = (shared.max(axis=1).sum() + shared.max(axis=0).sum()) / 2
    return float(mutual / max(hx.sum(), hy.sum()))


def best_match(truth, found, size):
    """The F1 of each true group with the cluster most like it, on average."""
    x, y = table(truth, size), table(found, size)
    return float((2 * x @ y.T / (x.sum(axis=1)[:, None] + y.sum(axis=1))).max(axis=1).mean())


def planted(mixing, overlapping, seed):
    """As in the LFR benchmark: skewed degrees and sizes, and a share of nodes in two groups."""
    rng = np.random.default_rng(seed)
    share = rng.uniform(1, 5, NODES // 50) ** 2
    first = rng.choice(len(share), NODES, p=share / share.sum())
    second = np.where(rng.random(NODES) < overlapping, rng.permutation(first), first)
    cover = [np.flatnonzero((first == group) | (second == group)) for group in np.unique(first)]
    degree = np.minimum(DEGREE * 0.6 * (1 + rng.pareto(2, NODES)), 2.5 * DEGREE)
    inside = degree * (1 - mixing) / (1 + (first != second))
    ends = [(nodes, inside[nodes]) for nodes in cover] + [(np.arange(NODES), degree * mixing)]
    links = np.hstack([rng.choice(n, (2, int(w.sum() / 2)), p=w / w.sum()) for n, w in ends])
    graph = sparse.csr_array((np.ones(links.shape[1]), tuple(links)), shape=(NODES, NODES))
    graph = graph + graph.T
    return sparse.csr_array(graph - sparse.diags_array(graph.diagonal())).sign(), cover


def louvain(graph):
    """Every level, coarsest first."""
    network = nx.from_scipy_sparse_array(graph + graph.T)
    return list(nx.community.louvain_partitions(network, seed=0))[::-1]


def plain_hirecs(graph):
    shares = sparse.eye_array(graph.shape[0], format="csr")
    for merges in rounds(sparse.csr_array(graph + graph.T, dtype=float)):
        shares = shares @ merges
    return [[np.flatnonzero(column >= 0.25) for column in shares.T.toarray()]]


def ours(graph):
    return [
        [[*nodes, *level.guests().get(cluster, ())] for cluster, nodes in level.clusters().items()]
        for level in levels(graph)
    ]


METHODS = {
    "Louvain": louvain,
    "Louvain, same weights": lambda graph: louvain(strengthen(graph)),
    "HiReCS alone": plain_hirecs,
    "Ours": ours,
}


def show(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def on_planted():
    show("Mixing", "In two groups", *METHODS)
    for mixing, overlapping in [(0.1, 0), (0.3, 0), (0.5, 0), (0.1, 0.1), (0.3, 0.1), (0.3, 0.3)]:
        cases = [planted(mixing, overlapping, seed) for seed in range(SEEDS)]
        scores = [
            np.mean([overlapping_nmi(cover, method(graph)[0], NODES) for graph, cover in cases])
            for method in METHODS.values()
        ]
        show(str(mixing), f"{overlapping:.0%}", *(f"{score:.2f}" for score in scores))


def on_libraries(paths):
    """The top level's overlapping NMI, and the best match at any level. Filing is hidden."""
    show("Library", *METHODS)
    for path in paths:
        papers = read_library(path).papers
        filed = defaultdict(list)
        for row, paper in enumerate(papers):
            for key in paper.collections:
                filed[key].append(row)
        truth = [rows for rows in filed.values() if len(rows) >= SMALLEST_COLLECTION]
        unfiled = Relations([replace(paper, collections=(), tags=()) for paper in papers])
        graph, _ = subject_graph(Namer(unfiled))
        cells = []
        for method in METHODS.values():
            found = method(graph)
            match = best_match(truth, [group for level in found for group in level], len(papers))
            cells.append(f"{overlapping_nmi(truth, found[0], len(papers)):.3f} / {match:.2f}")
        show(path.name.split(".")[0], *cells)


if __name__ == "__main__":
    if paths := [Path(argument) for argument in sys.argv[1:]]:
        on_libraries(paths)
    else:
        on_planted()
