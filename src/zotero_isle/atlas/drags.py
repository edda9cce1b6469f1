"""Placing and releasing papers, and the regions that they and their followers end up in."""

from collections.abc import Collection, Iterable, Mapping
from math import isfinite

import numpy as np

from zotero_isle.atlas.board import FAR, Board
from zotero_isle.atlas.draft import Draft
from zotero_isle.atlas.geometry import nearest
from zotero_isle.atlas.model import Model
from zotero_isle.atlas.state import DOUBTED, SURE, Delta, Spot
from zotero_isle.errors import IsleError
from zotero_isle.isle.method import Rows
from zotero_isle.isle.regions import ALONGSIDE, ASHORE, within_reach

Placements = Mapping[str, tuple[float, float]]

RESHAPED = 1 / 3  # papers that came or left, as a share of the island


def checked(board: Board, placements: Placements) -> dict[str, tuple[float, float]]:
    board.rows_of(placements)
    points = {}
    for key, point in placements.items():
        try:
            x, y = map(float, point)
        except (TypeError, ValueError, OverflowError):
            x = y = np.nan
        if not (isfinite(x) and isfinite(y)):
            raise IsleError(f"{key} cannot be placed at {point!r}. Give two finite numbers.")
        points[key] = x, y
    return points


def pin(placements: Placements) -> Delta:
    """Placements on a map that is not drawn yet, so that nothing has to follow."""
    return Delta({key: Spot(*xy, *xy, True, confidence=1.0) for key, xy in placements.items()})


def place(
    board: Board,
    model: Model,
    placements: Placements,
    *,
    region: str | None = None,
    founding: bool = False,
    name: str | None = None,
) -> Delta:
    """Drop papers into `region`, or into a region that they found, or wherever they land."""
    dropped, layout = board.rows_of(placements), board.layout()
    layout.xy[dropped] = np.clip(list(placements.values()), -FAR, FAR)
    layout.placed[dropped] = True
    draft = Draft(board, model, model.method.follow(layout, dropped))
    followers = _followers(draft, dropped)
    if founding or region is not None:
        draft.labels[dropped] = draft.found(name) if region is None else board.number_of(region)
    else:
        _land(draft, dropped)
    spots = _settle(draft, dropped, followers)
    exact = {key: spots[key]._replace(x=x, y=y) for key, (x, y) in placements.items()}
    return Delta(spots | exact, draft.regions)


def release(board: Board, model: Model, keys: Collection[str]) -> Delta:
    rows, layout = board.rows_of(keys), board.layout()
    rows = rows[layout.placed[rows]]
    if not len(rows):
        return Delta()
    layout.placed[rows] = False
    draft = Draft(board, model, model.method.follow(layout, rows))
    spots = _settle(draft, rows[:0], np.union1d(rows, _followers(draft, rows)))
    return Delta(released_duplicates(board, model, keys) | spots, draft.regions)


def released_duplicates(board: Board, model: Model, keys: Iterable[str]) -> dict[str, Spot]:
    """Otherwise a duplicate that was merged into one of these would hand its placement on again."""
    return {
        old: spot._replace(placed=False)
        for key in keys
        for old in model.papers[key].replaces
        if old not in board.row and (spot := board.spots.get(old))
    }


def join_nearest(draft: Draft, rows: Rows) -> None:
    """A paper that placements pulled joins the nearest of those; any other, its neighbour."""
    layout = draft.layout
    settled = draft.labels >= 0
    settled[rows] = False
    pulled = layout.pull[rows] > 0
    for movers, hosts in ((rows, settled), (rows[pulled], settled & layout.placed)):
        if len(movers) and hosts.any():
            host = nearest(layout.xy[hosts], layout.xy[movers])[1]
            draft.labels[movers] = draft.labels[hosts][host]


def _followers(draft: Draft, dropped: Rows) -> Rows:
    table = draft.board.table
    moved = (draft.layout.xy != table["xy"]).any(axis=1) & ~table["hidden"] & ~table["placed"]
    moved[dropped] = False
    return np.flatnonzero(moved)


def _land(draft: Draft, dropped: Rows) -> None:
    """Papers dropped on an island join it, and those dropped in open water found one."""
    table, reach = draft.board.table, draft.board.reach
    xy, labels = draft.layout.xy[dropped], draft.labels
    land = labels >= 0
    land[dropped] = False
    adrift = np.ones(len(dropped), bool)
    for hosts, limit in ((land & table["placed"], ALONGSIDE), (land, ASHORE)):
        if hosts.any():
            distance, host = nearest(table["xy"][hosts], xy)
            near = distance < limit * reach
            labels[dropped[near]] = labels[hosts][host[near]]
            adrift &= ~near
    nudged = np.linalg.norm(xy - table["xy"][dropped], axis=1) < reach / 4
    nudged &= table["region"][dropped] >= 0
    labels[dropped[nudged]] = table["region"][dropped[nudged]]
    if len(founders := dropped[adrift & ~nudged]):
        group = within_reach(draft.layout.xy[founders], ALONGSIDE * reach)
        labels[founders] = np.array([draft.found() for _ in range(group.max() + 1)])[group]


def _settle(draft: Draft, dropped: Rows, followers: Rows) -> dict[str, Spot]:
    board = draft.board
    join_nearest(draft, followers)
    changed = np.concatenate([dropped, followers])
    was, now = board.labels, draft.labels
    for number in np.union1d(was[changed], now[changed]).tolist():
        if number >= len(board.region_ids):
            if not draft.is_named(number):
                _keep_identity(draft, number)
        elif number >= 0 and _outgrew_name(draft, number):
            draft.rename(number)
    spots = draft.spots(changed)
    for key in board.keys_of(followers):
        old, new = board.spots[key], spots[key]
        if old.confidence >= SURE and new.confidence < DOUBTED and not new.review:
            spots[key] = new._replace(review="doubt")
    return spots


def _outgrew_name(draft: Draft, number: int) -> bool:
    """An island that drags made is named from its first few papers, and each drag reshapes it."""
    before, after = draft.board.labels == number, draft.labels == number
    if (draft.layout.placed | (draft.layout.pull > 0))[after].all():
        return bool(after.any() and (before != after).sum() >= RESHAPED * before.sum())
    return draft.has_doubled(number)


def _keep_identity(draft: Draft, number: int) -> None:
    """A new island that took the whole of an old one with it is that island, moved."""
    members = draft.labels == number
    origins = draft.board.labels[members]
    if (origins >= 0).any():
        origin = int(np.bincount(origins[origins >= 0]).argmax())
        if not (draft.labels == origin).any():
            draft.labels[members] = origin
