"""What the page draws: parallel columns for the papers, and the regions with their coasts."""

from typing import Any

import numpy as np

from zotero_isle.atlas.board import Board
from zotero_isle.atlas.coast import coastline
from zotero_isle.atlas.geometry import middle
from zotero_isle.atlas.state import SURE
from zotero_isle.isle.method import Points, Rows

VERSION = 1
PREDICTED, PLACED, UNSURE, NEW, NOVEL = range(5)

Scene = dict[str, Any]


class Painter:
    """Remembers each region's shape, so that a drag redraws only the coasts that it changes."""

    def __init__(self) -> None:
        self._shapes: dict[str, tuple[bytes, Scene]] = {}

    def scene(self, board: Board, rows: Rows) -> Scene:
        table = board.table[rows]
        digits = max(0, 2 - int(np.floor(np.log10(board.reach))))  # a hundredth of a reach
        regions: list[Scene] = []
        index = np.full(len(board.region_ids) + 1, -1)
        for region, members in board.inhabited():
            index[board.number_of(region.id)] = len(regions)
            named = {"id": region.id, "name": region.name, "colour": region.colour}
            regions.append(named | self._shape(board, region.id, members, digits))
        states = [table["placed"], table["review"] == "novel", table["review"] == "new"]
        unsure = table["confidence"] < SURE
        xy = np.where(table["placed"][:, None], table["xy"], table["xy"].round(digits))
        return {
            "version": VERSION,
            "keys": board.keys_of(rows),
            "x": xy[:, 0].tolist(),
            "y": xy[:, 1].tolist(),
            "region": index[table["region"]].tolist(),
            "status": np.select(
                [*states, unsure], [PLACED, NOVEL, NEW, UNSURE], PREDICTED
            ).tolist(),
            "regions": regions,
            "inbox": int((board.table["review"] != "").sum()),
        }

    def _shape(self, board: Board, region_id: str, members: Rows, digits: int) -> Scene:
        xy = board.table["xy"]
        signature = np.append(xy[members], board.reach).tobytes()
        if self._shapes.get(region_id, (b"",))[0] != signature:
            others = board.table["region"] >= 0
            others[members] = False
            rings = coastline(xy[members], xy[others], board.reach)
            x, y = _rounded(middle(xy[members]), digits)
            outline = [_rounded(ring.ravel(), digits) for ring in rings]
            shape = {"size": len(members), "x": x, "y": y, "outline": outline}
            self._shapes[region_id] = signature, shape
        return self._shapes[region_id][1]


def _rounded(values: Points, digits: int) -> list[float]:
    return values.round(digits).tolist()
