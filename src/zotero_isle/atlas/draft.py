"""A change in the making: a layout and region numbers, which become a Delta."""

from hashlib import blake2b

import numpy as np

from zotero_isle.atlas.board import Board
from zotero_isle.atlas.model import Model
from zotero_isle.atlas.state import Delta, Region, Spot
from zotero_isle.isle.membership import membership
from zotero_isle.isle.method import Layout, Points, Rows

PALETTE = 10


class Draft:
    def __init__(self, board: Board, model: Model, layout: Layout) -> None:
        self.board, self.model, self.layout = board, model, layout
        self.labels = board.labels
        self.regions: dict[str, Region] = {}
        self._ids: list[str | None] = list(board.region_ids)
        self._given_names: dict[int, str] = {}

    def found(self, name: str | None = None) -> int:
        """The number of a new region. It gets its id, colour and any other name at the end."""
        self._ids.append(None)
        if name is not None:
            self._given_names[len(self._ids) - 1] = name
        return len(self._ids) - 1

    def is_named(self, number: int) -> bool:
        return number in self._given_names

    def rename(self, number: int) -> None:
        """Name a region afresh from the papers that it now has, unless the user named it."""
        region = self.board.regions[self.board.region_ids[number]]
        if not region.named:
            others = (r.name for r in self.board.regions.values() if r.id != region.id)
            taken = {*others, *(r.name for r in self.regions.values())}
            (name,) = self.model.namer.name([np.flatnonzero(self.labels == number)], taken)
            if name.casefold() not in {other.casefold() for other in taken}:
                self.regions[region.id] = region.called(name)

    def has_doubled(self, number: int) -> bool:
        was = self.board.labels == number
        return bool(was.any() and (~was & (self.labels == number)).sum() >= was.sum())

    def spots(self, rows: Rows) -> dict[str, Spot]:
        """The spots of `rows`, which keep their place in the inbox unless they are now placed."""
        self._christen()
        layout, table = self.layout, self.board.table
        believed = self.board.unrefused(self.labels, layout.placed)
        fit = membership(self.model.relations.neighbours, layout, believed, rows)
        ids = np.array([*self._ids, None], object)
        columns = (
            *layout.xy[rows].T,
            *layout.home[rows].T,
            layout.placed[rows],
            layout.pull[rows].round(3),
            ids[self.labels[rows]],
            ids[fit.second],
            fit.confidence.round(3),
            np.where(layout.placed[rows], "", table["review"][rows]),
        )
        values = zip(*(column.tolist() for column in columns), strict=True)
        spots = dict(zip(self.board.keys_of(rows), (Spot(*v) for v in values), strict=True))
        for key in self.board.keys_of(rows[layout.placed[rows] & table["placed"][rows]]):
            spots[key] = spots[key]._replace(x=self.board.spots[key].x, y=self.board.spots[key].y)
        return spots

    def delta(self, rows: Rows) -> Delta:
        return Delta(self.spots(rows), self.regions)

    def _christen(self) -> None:
        used = np.unique(self.labels[self.labels >= 0]).tolist()
        members = {number: np.flatnonzero(self.labels == number) for number in used}
        new = [number for number in used if self._ids[number] is None]
        if not new:
            return
        known = self.board.regions | self.regions
        alive = {id_: number for number in used if (id_ := self._ids[number])}
        taken = [*(known[id_].name for id_ in alive), *self._given_names.values()]
        unnamed = [number for number in new if number not in self._given_names]
        made = self.model.namer.name([members[n] for n in unnamed], taken) if unnamed else []
        names = dict(zip(unnamed, made, strict=True)) | self._given_names
        centres = {number: np.median(self.layout.xy[members[number]], axis=0) for number in used}
        colours = {number: known[id_].colour for id_, number in alive.items()}
        # A name that comes back takes its old id, and with it the tags and refusals.
        emptied = {r.name.casefold(): r.id for r in known.values() if r.id not in alive}
        spoken = {known[id_].name.casefold() for id_ in alive}
        for number in new:
            name = _unspoken(names[number], spoken)
            spoken.add(name.casefold())
            id_ = emptied.get(name.casefold()) or self._new_id(members[number])
            colours[number] = _colour_apart(centres[number], centres, colours)
            region = known[id_].called(name) if id_ in known else Region(id_, name, 0)
            named = number in self._given_names
            self.regions[id_] = region._replace(colour=colours[number], named=named)
            self._ids[number] = id_

    def _new_id(self, rows: Rows) -> str:
        """From the members, so that a seeded map repeats and two computers' ids do not clash."""
        text = " ".join([str(len(self._ids)), *sorted(self.board.keys_of(rows))])
        return blake2b(text.encode(), digest_size=5).hexdigest()


def _unspoken(name: str, spoken: set[str]) -> str:
    candidates = (name if n == 1 else f"{name} ({n})" for n in range(1, len(spoken) + 2))
    return next(candidate for candidate in candidates if candidate.casefold() not in spoken)


def _colour_apart(centre: Points, centres: dict[int, Points], colours: dict[int, int]) -> int:
    """The colour whose nearest use is farthest away."""
    nearest_use = np.full(PALETTE, np.inf)
    for number, colour in colours.items():
        distance = np.linalg.norm(centres[number] - centre)
        nearest_use[colour % PALETTE] = min(nearest_use[colour % PALETTE], distance)
    return int(nearest_use.argmax())
