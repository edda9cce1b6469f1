"""Drawing the whole map: for the first time, or again on Rearrange."""

from dataclasses import replace

import numpy as np
from scipy.optimize import linear_sum_assignment

from zotero_isle.atlas.board import Board
from zotero_isle.atlas.draft import Draft
from zotero_isle.atlas.geometry import nearest
from zotero_isle.atlas.model import Model
from zotero_isle.atlas.state import Delta, placement
from zotero_isle.isle.method import Layout, Rows
from zotero_isle.isle.regions import Labels, first_layout_around

SAME_REGION = 0.3  # the least overlap, as a share of their union


def first_map(board: Board, model: Model) -> Delta:
    """The map that the records suggest, after any placements made before it was drawn."""
    return _with_regions(board, model, first_layout_around(model.method, board.layout()))


def rearranged(board: Board, model: Model) -> Delta:
    layout = board.layout()
    if not layout.placed.any():
        return first_map(board, model)
    arranged = model.method.rearrange(layout)
    home = np.where(np.isnan(arranged.home), arranged.xy, arranged.home)
    return _with_regions(board, model, replace(arranged, home=home))


def forgetting_the_absent(board: Board, drawing: Delta) -> Delta:
    """A paper that returns from the trash to a redrawn map must not lie where the old map was."""
    stale = (
        key
        for key, spot in board.spots.items()
        if drawing and key not in board.row and not (spot.placed or spot.hidden)
    )
    return Delta({**drawing.spots, **dict.fromkeys(stale)}, drawing.regions)


def still_valid(board: Board, preview: Delta) -> Delta:
    """A preview without the papers that were placed, released or left off since it was made."""
    spots = {
        key: spot
        for key, spot in preview.spots.items()
        if placement(spot) == placement(now := board.spots.get(key)) and not (now and now.hidden)
    }
    return Delta(spots, preview.regions)


def missed_by(board: Board, preview: Delta) -> list[str]:
    """Unplaced papers that arrived after a preview was made, and lie where the old map was."""
    free = ~board.table["placed"] & ~board.table["hidden"]
    return [key for key in board.keys_of(np.flatnonzero(free)) if key not in preview.spots]


def _with_regions(board: Board, model: Model, layout: Layout) -> Delta:
    draft = Draft(board, model, layout)
    rows = np.flatnonzero(~board.table["hidden"])
    assert layout.islands is not None
    island = layout.islands[rows]
    draft.labels[rows] = -1
    _claim_for_named_regions(draft, rows, island)
    free = draft.labels[rows] < 0
    if free.any():
        _match_by_overlap(draft, rows[free], np.unique(island[free], return_inverse=True)[1])
    for number in filter(draft.has_doubled, range(len(board.region_ids))):
        draft.rename(number)
    return draft.delta(rows)


def _claim_for_named_regions(draft: Draft, rows: Rows, island: Labels) -> None:
    """The regions that the user shaped keep their placed papers, and the islands around them."""
    board, xy = draft.board, draft.layout.xy
    named = np.array([*(region.named for region in board.regions.values()), False])
    claims = draft.layout.placed[rows] & named[board.labels[rows]]
    for number in np.unique(island[claims]):
        members = rows[island == number]
        claimants = rows[claims & (island == number)]
        placed = members[draft.layout.placed[members]]
        host = placed[nearest(xy[placed], xy[members])[1]]
        won = np.isin(host, claimants)
        draft.labels[members[won]] = board.labels[host[won]]


def _match_by_overlap(draft: Draft, rows: Rows, island: Labels) -> None:
    """An island that is mostly an old region keeps its id and name; the others are new."""
    old = draft.board.labels[rows]
    overlap = np.zeros((island.max() + 1, len(draft.board.region_ids)))
    for counted in (1, draft.layout.placed[rows]):  # all papers, then the placed ones alone
        shared = np.zeros((len(overlap), overlap.shape[1] + 1))
        np.add.at(shared, (island, old), counted)
        union = shared.sum(axis=1, keepdims=True) + shared.sum(axis=0) - shared
        overlap += (shared / np.maximum(union, 1))[:, :-1]
    overlap[:, np.unique(draft.labels[draft.labels >= 0])] = 0
    pairs = zip(*linear_sum_assignment(overlap, maximize=True), strict=True)
    kept = {new: number for new, number in pairs if overlap[new, number] >= SAME_REGION}
    numbers = [kept[new] if new in kept else draft.found() for new in range(len(overlap))]
    draft.labels[rows] = np.array(numbers)[island]
