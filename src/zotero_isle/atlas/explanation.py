"""Why a paper is where it is, and what it is near."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from zotero_isle.atlas.board import Board
from zotero_isle.atlas.model import Model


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


def _relative(board: Board, model: Model, row: int, other: int, strength: float) -> Relative:
    return Relative(board.keys[other], float(strength), list(model.relations.shared(row, other)))
