"""Papers that wait for a word from the user, and the answers that they can get."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from scipy.sparse.csgraph import connected_components

from zotero_isle.atlas import arrivals, drags, redraw
from zotero_isle.atlas.board import Board
from zotero_isle.atlas.geometry import middle
from zotero_isle.atlas.model import Model
from zotero_isle.atlas.state import SURE, Delta, Review
from zotero_isle.errors import IsleError
from zotero_isle.isle import seating
from zotero_isle.isle.membership import votes
from zotero_isle.isle.method import Rows

GUESSES = 3
NOVEL_GROUP = 3


class Guess(NamedTuple):
    region: str
    name: str
    probability: float


class Entry(NamedTuple):
    key: str
    reason: Review
    sure: bool
    guesses: list[Guess]


def guesses(board: Board, model: Model, rows: Rows) -> list[list[Guess]]:
    """The region that each paper is in, then those where its relatives are."""
    table, labels = board.table, board.unrefused(board.labels, board.table["placed"])
    shares = votes(model.relations.neighbours, labels, rows)
    housed = np.flatnonzero(labels[rows] >= 0)
    own, pull = (housed, labels[rows][housed]), table["pull"][rows][housed]
    # Not the spot's confidence, which is held down for an arrival that is not to be tagged.
    likelihood = np.where(pull > 0, pull, shares[own])
    shares[housed] *= (1 - pull)[:, None]
    shares[own] = np.maximum(likelihood, 0.01)
    regions = list(board.regions.values())
    return [
        [
            Guess(regions[number].id, regions[number].name, round(float(row[number]), 3))
            for number in np.argsort(-row, kind="stable")[: 2 * GUESSES]
            if row[number] > 0 and regions[number].id not in board.refusals.get(key, ())
        ][:GUESSES]
        for key, row in zip(board.keys_of(rows), shares, strict=True)
    ]


def entries(board: Board, model: Model) -> list[Entry]:
    """Those that need an answer come first, the latest first."""
    rows = np.flatnonzero(board.table["review"] != "")[::-1]
    if not len(rows):
        return []
    found = [
        Entry(key, board.spots[key].review, board.spots[key].confidence >= SURE, likeliest)
        for key, likeliest in zip(board.keys_of(rows), guesses(board, model, rows), strict=True)
    ]
    return sorted(found, key=lambda entry: entry.sure)


def novel_groups(board: Board, model: Model) -> list[list[str]]:
    """Papers that belong to no region but resemble one another."""
    rows = np.flatnonzero((board.table["review"] == "novel") & (board.labels < 0))
    if len(rows) < NOVEL_GROUP:
        return []
    links = model.relations.neighbours[rows]
    strongest = links.max(axis=1).toarray().reshape(-1, 1)
    close = links[:, rows].multiply(1 / np.maximum(strongest, 1e-12)) > 0.5
    group = connected_components(close, directed=False)[1]
    large = np.flatnonzero(np.bincount(group) >= NOVEL_GROUP)
    return [board.keys_of(rows[group == number]) for number in large]


def answer(board: Board, model: Model, key: str, region_id: str) -> Delta:
    """Place a paper in a region, beside its closest relative there."""
    (row,), members, xy = board.rows_of([key]), board.members(region_id), board.table["xy"]
    if not len(members):
        raise IsleError("That region has no papers any more. Choose another one.")
    if row in members:
        x, y = board.spots[key][:2]
    else:
        inside = set(members.tolist())
        relatives = [other for other, _ in model.relations.nearest(row, 50) if other in inside]
        beside = xy[relatives[0]] if relatives else middle(xy[members])
        occupied = seating.quick_tree(xy[board.visible])
        ((x, y),) = seating.beside(beside[None], occupied, seating.usual_spacing(occupied)).tolist()
    return drags.place(board, model, {key: (x, y)}, region=region_id)


def accept(board: Board, keys: Iterable[str]) -> Delta:
    """Confirm papers where they are. One in no region has nothing to confirm."""
    spots = {}
    for key in _known(board, keys):
        spot = board.spots[key]._replace(review="")
        spots[key] = spot._replace(placed=True, confidence=1.0) if spot.region else spot
    return Delta(spots)


def dismiss(board: Board, keys: Iterable[str]) -> Delta:
    return Delta({key: board.spots[key]._replace(review="") for key in _known(board, keys)})


def leave_off(board: Board, model: Model, keys: Iterable[str]) -> Delta:
    spots = {
        key: board.spots[key]._replace(
            placed=False, region=None, second=None, confidence=0.0, review="", hidden=True
        )
        for key in _known(board, keys)
    }
    return Delta(drags.released_duplicates(board, model, spots) | spots)


def put_back(board: Board, model: Model, keys: Iterable[str]) -> Delta:
    rows = np.unique(board.rows_of(keys))
    if not len(rows := rows[board.table["hidden"][rows]]):
        return Delta()
    if len(rows) < len(board.keys):
        back = arrivals.admit(board, model, rows)
    else:  # nothing is left to admit them beside
        back = redraw.first_map(board.after(Delta(dict.fromkeys(board.keys))), model)
    duplicates = drags.released_duplicates(board, model, board.keys_of(rows))
    return Delta({**duplicates, **back.spots}, back.regions)


def _known(board: Board, keys: Iterable[str]) -> list[str]:
    return board.keys_of(board.rows_of(keys))
