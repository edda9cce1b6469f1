"""Processor time of names, topics and bridges on samples of a library, each beside a peer.

python benchmarks/topics_speed.py LIBRARY [SIZE ...]
"""

import random
import sys
import time
from pathlib import Path

import networkx as nx
import numpy as np
from sklearn.decomposition import LatentDirichletAllocation
from sklearn.feature_extraction.text import CountVectorizer

from zotero_isle.graph.relations import Relations
from zotero_isle.library.files import read_library
from zotero_isle.topics.bridges.themes import AROUND
from zotero_isle.topics.explorer import Explorer
from zotero_isle.topics.hierarchy import levels
from zotero_isle.topics.names import Namer
from zotero_isle.topics.tree import subject_graph

GROUPS, BRIDGES = 40, 10
MOST_FOR_PEERS = 10_000  # papers; past this they take minutes


def seconds(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def texts(papers):
    return [f"{paper.title} {paper.abstract}" for paper in papers]


def count_phrases(papers):
    """What class-based TF-IDF, as in BERTopic, starts with."""
    return CountVectorizer(ngram_range=(1, 3), stop_words="english").fit_transform(texts(papers))


def peer_bridge(papers):
    counts = CountVectorizer(stop_words="english").fit_transform(texts(papers[:AROUND]))
    LatentDirichletAllocation(6, random_state=0).fit(counts)


def measure(papers):
    """Each step's time, and its peer's."""

    def peer(work):
        return seconds(work) if len(papers) <= MOST_FOR_PEERS else None

    relations = Relations(papers)
    groups = np.array_split(np.argsort(relations.convolved[:, 0]), GROUPS)
    namer = Namer(relations)
    explorer = Explorer(relations, namer)
    yield "First names", seconds(lambda: namer.name(groups)), peer(lambda: count_phrases(papers))
    yield "One more name", seconds(lambda: namer.name([groups[0][:50]])), None
    graph, ties = subject_graph(namer)
    network = nx.from_scipy_sparse_array((graph + graph.T)[:MOST_FOR_PEERS, :MOST_FOR_PEERS])
    louvain = peer(lambda: nx.community.louvain_communities(network, seed=0))
    yield "Clustering", seconds(lambda: levels(graph, ties)), louvain
    yield "The named tree", seconds(explorer.build), None
    xy = relations.convolved[:, :2].astype(float)
    yield "Labels", seconds(lambda: explorer.labels(xy)), None
    yield "Concepts", seconds(lambda: [explorer.concepts(p.key) for p in papers[:20]]) / 20, None
    ends = [(papers[n].key, papers[-1 - n].key) for n in range(BRIDGES + 1)]
    first, *later = (seconds(lambda pair=pair: explorer.bridge(*pair)) for pair in ends)
    yield "First bridge", first, None
    yield "Later bridges", float(np.median(later)), peer(lambda: peer_bridge(papers))


if __name__ == "__main__":
    library = read_library(Path(sys.argv[1])).papers
    for size in [min(int(size), len(library)) for size in sys.argv[2:] or [10_000]]:
        print(f"{size:,} papers")
        for step, ours, peer in measure(random.Random(0).sample(list(library), size)):
            beside = f"  peer {peer:.2f} s, {peer / ours:.1f} times ours" if peer else ""
            print(f"  {step:16}{ours:7.3f} s{beside}", flush=True)
