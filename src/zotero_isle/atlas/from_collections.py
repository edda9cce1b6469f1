"""A first map whose islands are the user's own collections."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from zotero_isle.atlas.board import Board
from zotero_isle.atlas.draft import Draft
from zotero_isle.atlas.geometry import gathered, nearest, packed
from zotero_isle.atlas.model import Model
from zotero_isle.atlas.region_edits import tidy_name
from zotero_isle.atlas.state import Delta
from zotero_isle.errors import IsleError
from zotero_isle.isle.membership import votes
from zotero_isle.isle.method import Points, Rows
from zotero_isle.isle.regions import Labels
from zotero_isle.library.paper import Collection

MOST_ISLANDS = 30


def from_collections(board: Board, model: Model) -> Delta:
    """Nothing becomes a placement, so that later drags can still move any paper."""
    layout = board.layout()
    free = ~layout.placed & ~board.table["hidden"]
    groups = [(name, rows[free[rows]]) for name, rows in _islands_to_be(model)]
    groups = sorted((g for g in groups if len(g[1]) >= 2), key=lambda g: -len(g[1]))[:MOST_ISLANDS]
    if len(groups) < 2:
        raise IsleError("This library has too few collections to make islands of. Start by topic.")
    filed = np.full(len(free), -1)
    for number, (_, rows) in enumerate(groups):
        filed[rows] = number  # the smallest of a paper's collections says the most about it
    rows = np.flatnonzero(free)
    present, island = np.unique(_spread(model, filed, layout.xy)[rows], return_inverse=True)
    layout.xy[rows] = layout.home[rows] = _as_islands(layout.xy[rows], island)
    draft = Draft(board, model, replace(layout, pull=np.where(free, 0, layout.pull)))
    numbers = [draft.found(tidy_name(groups[number][0])) for number in present]
    draft.labels[rows] = np.array(numbers)[island]
    spots = draft.spots(rows)
    for key in board.keys_of(np.flatnonzero(filed >= 0)):
        spots[key] = spots[key]._replace(confidence=1.0)
    return Delta(spots, draft.regions)


def _islands_to_be(model: Model) -> Iterator[tuple[str, Rows]]:
    """Top collections with all below them; one that holds most papers gives way to its children."""
    known = {collection.key for collection in model.collections}
    children: dict[str | None, list[Collection]] = defaultdict(list)
    for collection in model.collections:
        children[collection.parent if collection.parent in known else None].append(collection)
    direct = defaultdict(list)
    for row, paper in enumerate(model.papers.values()):
        for key in paper.collections:
            direct[key].append(row)
    filed = len({row for rows in direct.values() for row in rows})
    waiting = list(children[None])
    for top in waiting:
        family = [top]
        for collection in family:
            family += children[collection.key]
        rows = np.unique([row for c in family for row in direct[c.key]]).astype(np.intp)
        if len(rows) > filed / 2 and children[top.key]:
            waiting += children[top.key]
        else:
            yield top.name, rows


def _spread(model: Model, filed: Labels, xy: Points) -> Labels:
    """Unfiled papers join their relatives, or failing those their neighbours on the map."""
    island = filed.copy()
    for _ in range(3):
        unfiled = np.flatnonzero(island < 0)
        shares = votes(model.relations.neighbours, island, unfiled)
        island[unfiled] = np.where(shares.any(axis=1), shares.argmax(axis=1), -1)
    lost = island < 0
    island[lost] = island[~lost][nearest(xy[~lost], xy[lost])[1]]
    return island


def _as_islands(xy: Points, island: Labels) -> Points:
    members = [island == number for number in range(island.max() + 1)]
    shapes = [gathered(xy[rows], spacing=1) for rows in members]
    radii = np.array([np.linalg.norm(shape, axis=1).max() for shape in shapes])
    centres = np.array([np.median(xy[rows], axis=0) for rows in members])
    centres = packed(centres, radii, gap=max(4, 0.12 * len(island) ** 0.5))
    found = np.empty_like(xy)
    for rows, centre, shape in zip(members, centres, shapes, strict=True):
        found[rows] = centre + shape
    return (found - found.min(axis=0)) / np.ptp(found, axis=0).max()
