"""Papers that come to a map that is already drawn. None of this moves another paper."""

from collections.abc import Iterable

import numpy as np

from zotero_isle.atlas.board import Board
from zotero_isle.atlas.draft import Draft
from zotero_isle.atlas.drags import join_nearest
from zotero_isle.atlas.model import Model
from zotero_isle.atlas.state import DOUBTED, SURE, Delta, Spot, Step
from zotero_isle.isle.method import Rows
from zotero_isle.library.paper import Paper

NOVEL = 0.5
RIGHT_SHARE = 0.9
MOVES_ISLANDS = ("move-region", "rearrange", "start")


def admit(board: Board, model: Model, rows: Rows) -> Delta:
    """Each lands in the inbox, in no region if it is unlike the rest of the library."""
    draft = Draft(board, model, model.method.admit(board.layout_without(rows), rows))
    novel = model.relations.novelty(rows) >= NOVEL
    draft.labels[rows] = -1
    join_nearest(draft, rows[~novel])
    spots = draft.spots(rows)
    sure_from = _least_sure(board.table["confidence"][~board.table["placed"]])
    for key, is_novel in zip(board.keys_of(rows), novel.tolist(), strict=True):
        spot = spots[key]._replace(review="novel" if is_novel else "new")
        if spot.confidence < sure_from:
            spot = spot._replace(confidence=min(spot.confidence, DOUBTED), second=None)
        spots[key] = spot
    return Delta(spots)


def _least_sure(confidence: np.ndarray) -> float:
    """Where the widest set of this map's predictions ends that is right 9 times in 10."""
    ranked = np.sort(confidence)[::-1]
    sure = ranked[np.cumsum(ranked) >= RIGHT_SHARE * np.arange(1, len(ranked) + 1)]
    return max(float(sure[-1]), SURE) if len(sure) else RIGHT_SHARE


def inherit_placements(board: Board, papers: Iterable[Paper]) -> Delta:
    """The survivor of a merge takes its duplicate's placement, unless the user settled it too."""
    spots = {}
    for paper in papers:
        for duplicate in paper.replaces:
            spot, own = board.spots.get(duplicate), board.spots.get(paper.key)
            settled = own and (own.placed or own.hidden)
            if duplicate not in board.row and spot and spot.placed and not settled:
                spots[paper.key] = spot
    return Delta(spots)


def was_placed_blind(old: Paper, new: Paper, spot: Spot) -> bool:
    """A dropped file is a record first and gets its metadata a moment later."""
    described = (old.title, old.abstract, old.creators) != (new.title, new.abstract, new.creators)
    return described and not spot.placed and spot.review in ("new", "novel")


def stranded_by(board: Board, step: Step) -> list[str]:
    """Unplaced papers that came after `step`, to islands that replaying it takes elsewhere."""
    if step.action not in MOVES_ISLANDS:
        return []
    leaving = {spot.region for spot in step.before.spots.values() if spot and not spot.placed}
    return [
        key
        for key in board.keys
        if key not in step.after.spots
        and (spot := board.spots.get(key))
        and spot.region in leaving
        and not (spot.placed or spot.hidden)
    ]
