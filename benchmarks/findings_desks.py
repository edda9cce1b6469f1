"""Simulated desks: 50 papers of a real library on six islands, as in the published experiment."""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.spatial.distance import cdist, pdist

from zotero_isle.graph.conventions import author_id

PAPERS, HELD_OUT, ISLANDS = 50, 10, 6
FEWEST_MEMBERS, LARGEST_GROUPS = 9, 12
CRITERIA = {
    "collection": lambda paper: paper.collections,
    "author": lambda paper: map(author_id, paper.creators),
    "venue": lambda paper: [paper.venue],
    "year": lambda paper: [paper.year],
}
DESKS = {
    "collections": ["collection"] * ISLANDS,
    "mixed": ["author", "venue", "year", "author", "collection", "collection"],
}


class Desk(NamedTuple):
    papers: list  # in random order, without their collections; the last ten are held out
    xy: np.ndarray

    def recall(self, predicted):
        """Recall@6: how many of a held-out paper's six true neighbours its prediction has."""
        known, held = np.split(self.xy, [-HELD_OUT])
        wanted, found = (cdist(xy, known).argsort(1)[:, :6] for xy in (held, predicted[-HELD_OUT:]))
        return float((wanted[:, :, None] == found[:, None, :]).sum() / wanted.size)


def largest_groups(papers, criterion):
    groups = defaultdict(list)
    for paper in papers:
        for value in dict.fromkeys(filter(None, CRITERIA[criterion](paper))):
            groups[value].append(paper)
    usable = [group for group in groups.values() if FEWEST_MEMBERS <= len(group) <= len(papers) / 2]
    return sorted(usable, key=len, reverse=True)[:LARGEST_GROUPS]


def lay_out(papers, kind, rng):
    """Each island is one large group. Where a criterion has none left, a collection stands in."""
    papers = list({paper.title.casefold(): paper for paper in papers if paper.title}.values())
    left = {criterion: largest_groups(papers, criterion) for criterion in CRITERIA}
    chosen = {}
    for island, criterion in enumerate(DESKS[kind]):
        groups = left[criterion] or left["collection"]
        if not groups:
            raise SystemExit(f"A library needs {ISLANDS} collections of {FEWEST_MEMBERS} papers.")
        free = [paper for paper in groups.pop(rng.integers(len(groups))) if paper not in chosen]
        count = len(range(island, PAPERS, ISLANDS))
        chosen |= {free[i]: island for i in rng.permutation(len(free))[:count]}
    centres = rng.random((ISLANDS, 2))
    while pdist(centres).min() < 0.25:
        centres = rng.random((ISLANDS, 2))
    order = [list(chosen)[i] for i in rng.permutation(len(chosen))]
    xy = centres[[chosen[paper] for paper in order]] + rng.normal(0, 0.03, (len(order), 2))
    manual = [
        replace(p, collections=(), tags=tuple(t for t in p.tags if t.automatic)) for p in order
    ]
    return Desk(manual, xy)
