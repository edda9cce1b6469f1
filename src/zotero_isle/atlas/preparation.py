"""The slow work on a map, done on copies so that another thread can go on using it."""

from dataclasses import dataclass

import numpy as np

from zotero_isle.atlas import redraw
from zotero_isle.atlas.board import Board
from zotero_isle.atlas.model import Model
from zotero_isle.atlas.state import Delta


@dataclass(frozen=True)
class Prepared:
    model: Model
    first_map: Delta | None = None


def prepare(board: Board, model: Model, *, draw: bool) -> Prepared:
    """Build all that a drag or an import needs, and draw the map if that would improve it."""
    if not board.keys:
        return Prepared(model)
    _ = model.relations.neighbours, model.namer.quality, model.namer.filing
    model.relations.novelty(np.arange(1))
    model.method.refit(board.layout())
    return Prepared(model, redraw.first_map(board, model) if draw and model.has_vectors else None)
