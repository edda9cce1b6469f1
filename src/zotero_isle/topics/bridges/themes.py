"""The topics of the papers around a path, and the way through them."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np
from scipy.sparse.csgraph import dijkstra

from zotero_isle.isle.method import Rows
from zotero_isle.topics.bridges.lda import Table, lda
from zotero_isle.topics.bridges.network import Network

AROUND = 260  # papers gathered in all
PAPERS_PER_THEME = 5  # at least, on average
NEIGHBOURS = 3  # of a theme
PATH_BONUS = 0.5  # the papers that make the connection are among a theme's best
PATH_LENGTH = 2.5  # in radians: unrelated themes are all at right angles, but not all as far apart


class Theme(NamedTuple):
    rows: Rows  # the papers that are mostly about it, best first
    terms: Table  # each term's probability
    vector: Table
    along: float = 0  # from 0 at the start of the path to 1 at its end


def gather(network: Network, path: Rows) -> dict[int, float]:
    """Papers around the path's papers and between them, with how far along the path each lies.

    A stretch of the path gets papers in proportion to the change of subject on it.
    """
    places = network.relations.convolved[path]
    strides = np.maximum(1 - (places[:-1] * places[1:]).sum(axis=1), 0.02)
    along = np.pad(strides.cumsum(), (1, 0)) / max(strides.sum(), 1e-9)
    room = np.append(strides, [strides.mean() if len(strides) else 1.0]) + np.pad(strides, (1, 0))
    near = [network.closeness(np.array([stop])) for stop in path]
    stretches = [*zip(near, along, room / 2, strict=True)] + [
        (np.sqrt(near[n] * near[n + 1]), along[n : n + 2].mean(), stride)
        for n, stride in enumerate(strides)
    ]
    budget = min(AROUND, len(network.relations) // 2) / sum(share for *_, share in stretches)
    around: dict[int, list[float]] = {}
    for closeness, progress, share in stretches:
        nearest = np.argsort(-closeness, kind="stable")[: 3 + int(budget * share)]
        for row in nearest[closeness[nearest] > 0.3 * closeness[nearest[:2]].min()].tolist():
            around.setdefault(row, []).append(progress)
    found = {row: fmean(progress) for row, progress in around.items()}
    found.update(zip(path.tolist(), along.tolist(), strict=True))
    return dict(sorted(found.items(), key=lambda entry: entry[1]))


def find_themes(network: Network, path: Rows, count: int) -> list[Theme]:
    gathered = gather(network, path)
    rows, along = np.array(list(gathered)), np.array(list(gathered.values()))
    counts = network.counts[rows]
    terms = np.flatnonzero(counts.sign().sum(axis=0) >= 2)
    if not len(terms):
        return []
    counts = counts[:, terms]
    places = network.relations.convolved[rows].astype(float)
    count = max(1, min(count, len(rows) // PAPERS_PER_THEME))
    mixes, topics = lda(counts, _first_guess(places, count))

    vectors = _unit(topics @ _unit(counts.T @ places))
    evidence = np.minimum(1, counts.sum(axis=1) / max(np.median(counts.sum(axis=1)), 1e-9))
    on_path = np.isin(rows, path) * PATH_BONUS
    themes = []
    for topic, vector in enumerate(vectors):
        members = np.flatnonzero((mixes.argmax(axis=1) == topic) & (evidence > 0))
        merit = (mixes[:, topic] * np.sqrt(evidence) * (places @ vector) + on_path)[members]
        probability = np.zeros(network.counts.shape[1])
        probability[terms] = topics[topic]
        if len(members) >= min(3, len(rows)):
            best_first = rows[members[np.argsort(-merit, kind="stable")]]
            themes.append(Theme(best_first, probability, vector, float(along[members].mean())))
    return themes


def route(themes: Sequence[Theme], start: Table, goal: Table) -> list[int]:
    """The shortest way in the nearest-neighbour graph of the themes and the two ends."""
    vectors = _unit(np.array([*(theme.vector for theme in themes), start, goal]))
    along = np.array([*(theme.along for theme in themes), 0, 1])
    angle = np.arccos(np.clip(vectors @ vectors.T, -1, 1))
    # Cubed, so that several short steps beat one leap.
    cost = np.hypot(angle, PATH_LENGTH * (along[:, None] - along)) ** 3 + 1e-9
    cost[-2:, -2:] = np.inf
    np.fill_diagonal(cost, np.inf)
    rank = cost.argsort(axis=1, kind="stable").argsort(axis=1)
    for neighbours in range(NEIGHBOURS, len(vectors) + 1):
        near = np.where(np.minimum(rank, rank.T) < neighbours, cost, np.inf)
        total, previous = dijkstra(near, indices=len(themes), return_predecessors=True)
        if np.isfinite(total[-1]):
            way = [int(previous[-1])]
            while way[-1] != len(themes):
                way.append(int(previous[way[-1]]))
            return way[-2::-1]
    return []


def weakest(network: Network, path: Rows) -> float:
    return float(network.strength(path[:-1], path[1:]).min(initial=1))


def _first_guess(places: Table, count: int) -> Table:
    """Spherical k-means from evenly spaced papers, which come in the order of the path."""
    centres = places[np.linspace(0, len(places) - 1, count).astype(int)]
    for _ in range(8):
        members = np.eye(count)[(places @ centres.T).argmax(axis=1)]
        centres = _unit(members.T @ places + 1e-3 * centres)
    return 0.9 * members + 0.1 / count


def _unit(vectors: Table) -> Table:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)
