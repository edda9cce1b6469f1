"""The spots and regions of one map, with an array view of the papers now in the library."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from zotero_isle.atlas.state import Delta, MapState, Region, Spot
from zotero_isle.errors import IsleError
from zotero_isle.graph.lazy import lazy
from zotero_isle.isle.method import Layout, Rows
from zotero_isle.isle.regions import Labels, reach_of

FAR = 1e9  # spots keep any finite coordinate; arithmetic sees it clipped to this
_COLUMNS = np.dtype(
    [
        ("xy", float, 2),
        ("home", float, 2),
        ("placed", bool),
        ("pull", float),
        ("region", np.intp),
        ("confidence", float),
        ("review", "U5"),
        ("hidden", bool),
    ]
)
_NOWHERE = Spot(np.nan, np.nan, np.nan, np.nan)


class Board:
    """Every change goes through `apply`, which keeps the two views in step."""

    def __init__(self, state: MapState) -> None:
        self.spots, self.regions = dict(state.spots), dict(state.regions)
        self.region_ids = list(self.regions)  # a region's number is its place here
        self.keys: list[str] = []
        self.row: dict[str, int] = {}
        self.table = np.empty(0, _COLUMNS)
        self.refusals: Mapping[str, Collection[str]] = {}  # key: regions it was taken out of

    def seat(self, keys: Iterable[str]) -> None:
        """Make these the papers in the library, in the order of the model's rows."""
        seated, self.keys = self.keys, list(keys)
        table = np.empty(len(self.keys), _COLUMNS)
        if self.keys[: len(seated)] == seated:  # as after an import
            new, table[: len(seated)] = self.keys[len(seated) :], self.table
            self.row = self.row | {key: row for row, key in enumerate(new, len(seated))}
        else:
            former = np.array([self.row.get(key, -1) for key in self.keys], np.intp)
            table[former >= 0] = self.table[former[former >= 0]]
            new = self.keys_of(np.flatnonzero(former < 0))
            self.row = {key: row for row, key in enumerate(self.keys)}
        self.table = table
        self._read(new)

    def apply(self, delta: Delta) -> Delta:
        """Take the new values, and return those that they replace."""
        before = Delta(
            {key: self.spots.get(key) for key in delta.spots},
            {id_: self.regions[id_] for id_ in delta.regions if id_ in self.regions},
        )
        for id_, region in delta.regions.items():
            if region is not None:
                if id_ not in self.regions:
                    self.region_ids.append(id_)
                self.regions[id_] = region
        for key, spot in delta.spots.items():
            if spot is None:
                self.spots.pop(key, None)
            else:
                self.spots[key] = spot
        self._read([key for key in delta.spots if key in self.row])
        if len(delta.spots) > len(self.keys) / 2:
            self.__dict__.pop("reach", None)
        return before

    def _read(self, keys: Sequence[str]) -> None:
        number = {id_: n for n, id_ in enumerate(self.region_ids)}
        spots = (self.spots.get(key, _NOWHERE) for key in keys)
        rows = np.array(
            [
                (s[0:2], s[2:4], s.placed, s.pull, number.get(s.region or "", -1), *s[8:])
                for s in spots
            ],
            _COLUMNS,
        )
        rows["xy"], rows["home"] = rows["xy"].clip(-FAR, FAR), rows["home"].clip(-FAR, FAR)
        self.table[self.rows_of(keys)] = rows

    def after(self, delta: Delta) -> "Board":
        """A copy as it would be after `delta`."""
        board = Board(MapState(self.spots, self.regions))
        board.keys, board.row, board.table = self.keys, self.row, self.table.copy()
        board.refusals = self.refusals
        board.apply(delta)
        return board

    @lazy
    def reach(self) -> float:
        """The map's own unit of length. It comes from the homes, so that drags leave it alone."""
        return reach_of(self.table["home"][self.visible])

    @property
    def visible(self) -> Rows:
        return np.flatnonzero(~np.isnan(self.table["xy"][:, 0]) & ~self.table["hidden"])

    @property
    def labels(self) -> Labels:
        return self.table["region"].copy()

    def unrefused(self, labels: Labels, placed: NDArray[np.bool_]) -> Labels:
        """Without the memberships that the user denied by removing a region's tag."""
        labels = labels.copy()
        for key, regions in self.refusals.items():
            row = self.row.get(key)
            if row is not None and not placed[row]:
                numbers = [self.region_ids.index(id_) for id_ in regions if id_ in self.regions]
                labels[row] = -1 if labels[row] in numbers else labels[row]
        return labels

    def layout(self) -> Layout:
        xy, home, placed, pull = (self.table[n].copy() for n in ("xy", "home", "placed", "pull"))
        return Layout(xy, home, placed, pull, self.labels if self.regions else None)

    def layout_without(self, rows: Rows) -> Layout:
        """The layout with `rows` yet to be given a position."""
        layout = self.layout()
        layout.xy[rows] = layout.home[rows] = np.nan
        placed = layout.placed & ~np.isnan(layout.xy[:, 0])
        return replace(layout, placed=placed)

    def rows_of(self, keys: Iterable[str]) -> Rows:
        try:
            return np.array([self.row[key] for key in keys], np.intp)
        except KeyError as error:
            raise IsleError(
                f"No paper on this map has the key {error.args[0]!r}. "
                "Run `zotero-isle export` to list the keys."
            ) from None

    def keys_of(self, rows: Rows) -> list[str]:
        return [self.keys[row] for row in rows.tolist()]

    def number_of(self, region_id: str) -> int:
        if region_id not in self.regions:
            raise IsleError(f"This map has no region {region_id!r}. Choose one that it shows.")
        return self.region_ids.index(region_id)

    def members(self, region_id: str) -> Rows:
        return np.flatnonzero(self.table["region"] == self.number_of(region_id))

    def inhabited(self) -> Iterator[tuple[Region, Rows]]:
        """The regions that have papers, each with its rows."""
        labels = self.labels
        for number in np.unique(labels[labels >= 0]):
            yield self.regions[self.region_ids[number]], np.flatnonzero(labels == number)
