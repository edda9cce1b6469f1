"""Where on the map each finer topic is written."""

from collections.abc import Collection
from typing import TypedDict

import numpy as np

from zotero_isle.isle.method import Points
from zotero_isle.topics.names import UNTITLED
from zotero_isle.topics.offers import echoes, identity
from zotero_isle.topics.tree import TopicTree

SAMPLE = 24  # of a topic's papers, the most typical
GATHERED = 0.4  # the share of them that must lie around the label
SLACK = 3.0  # how many times the room that they would take up, were the map evenly filled


class Label(TypedDict):
    text: str
    x: float
    y: float
    level: int
    priority: int


def labels(tree: TopicTree, xy: Points, taken: Collection[str]) -> list[Label]:
    """A topic that the user's arrangement has scattered gets no label, nor one with no name."""
    is_drawn = np.isfinite(xy.sum(axis=1))
    if not is_drawn.any():
        return []
    low, high = np.percentile(xy[is_drawn], [1, 99], axis=0)
    room = float(np.max(high - low)) ** 2 / is_drawn.sum()
    used = echoes(taken)
    found = []
    for node, rows, level in zip(tree.nodes, tree.members, tree.zoom_levels, strict=True):
        points = xy[rows[is_drawn[rows]][:SAMPLE]]
        is_nameless = node.name.rstrip("0123456789 ") == UNTITLED
        if not level or len(points) < 3 or is_nameless or identity(node.name) in used:
            continue
        distance = np.linalg.norm(points[:, None] - points, axis=2)
        nearest = np.argsort(distance, axis=1)[:, : max(3, int(len(points) * GATHERED))]
        reach = distance[np.arange(len(points)), nearest[:, -1]]
        if np.pi * reach.min() ** 2 <= SLACK * room * len(rows):
            x, y = points[nearest[reach.argmin()]].mean(axis=0).round(5).tolist()
            found.append(Label(text=node.name, x=x, y=y, level=level, priority=len(rows)))
    return found
