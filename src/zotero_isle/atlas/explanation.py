"""Why a paper is where it is, and what it is near."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from zotero_isle.atlas.board import Board
from zotero_isle.atlas.model import Model

SAMPLE = 300  # papers that stand for a larger set


class Relative(NamedTuple):
    key: str
    strength: float
    shared: list[tuple[str, str]]  # such as ("author", "Andrew, C.")


@dataclass(frozen=True)
class Explanation:
    key: str
    region: str | None
    placed: bool
    confidence: float
    criteria: Mapping[str, float]  # what counts in its region; the shares sum to 1
    pulled_by: list[Relative]  # placed papers, strongest first
    nearest: list[Relative]


def explain(board: Board, model: Model, key: str) -> Explanation:
    (row,), spot = board.rows_of([key]).tolist(), board.spots[key]
    reasons = model.method.explain(board.layout(), row)
    return Explanation(
        key,
        spot.region,
        spot.placed,
        spot.confidence,
        {name: float(share) for name, share in reasons.criteria.items()},
        [_relative(board, model, row, *pull) for pull in reasons.pulls],
        nearest(board, model, key, 5),
    )


def nearest(board: Board, model: Model, key: str, count: int) -> list[Relative]:
    (row,) = board.rows_of([key]).tolist()
    return [_relative(board, model, row, *near) for near in model.relations.nearest(row, count)]


def similar_to(
    board: Board, model: Model, keys: Iterable[str], count: int
) -> list[tuple[str, float]]:
    rows = board.rows_of(keys)
    if not len(rows):
        return []
    sample = rows[:: len(rows) // SAMPLE + 1]
    closest = np.sort(model.relations.mixed.between(None, sample), axis=1)[:, -3:]
    similarity = closest.mean(axis=1).clip(max=1)
    similarity[rows] = 0
    best = np.argsort(-similarity)[:count]
    return [(board.keys[row], float(similarity[row])) for row in best if similarity[row] > 0]


def _relative(board: Board, model: Model, row: int, other: int, strength: float) -> Relative:
    shared = [
        (kind, value)
        for kind, value in model.relations.shared(row, other)
        if kind != "topic" or not model.namer.says_little(value)
    ]
    return Relative(board.keys[other], float(strength), shared)
