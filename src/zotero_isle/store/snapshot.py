"""The shared part of a sidecar as JSON, for the note and the export."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from zotero_isle.atlas.state import Spot
from zotero_isle.store.columns import Json, Stamped, stamped_from_json, stamped_to_json
from zotero_isle.store.facts import Fact
from zotero_isle.store.saved_map import Drawing, SavedMap

DECIMALS = 5  # of a predicted position in a note, where a first map fills the unit square


class MapSnapshot(NamedTuple):
    drawing: Drawing | None
    content: Stamped


class Snapshot(NamedTuple):
    maps: dict[str, MapSnapshot]
    facts: list[Fact]

    @classmethod
    def of(cls, maps: Sequence[SavedMap], facts: Iterable[Fact]) -> "Snapshot":
        """A copy, which later changes leave alone."""
        copies = {saved.id: MapSnapshot(saved.drawing, Stamped()) for saved in maps}
        for saved in maps:
            copies[saved.id].content.update(saved.current)
        return cls(copies, list(facts))

    def to_json(self, *, rounded: bool = False) -> Json:
        maps = {}
        for id_, (drawing, content) in self.maps.items():
            json = stamped_to_json(content)
            if rounded:
                _shorten(json["spots"], content.spots.values())
            maps[id_] = {"drawing": drawing and list(drawing), **json}
        return {"maps": maps, "facts": [list(fact) for fact in self.facts]}

    @classmethod
    def from_json(cls, json: object) -> "Snapshot":
        """Raises ValueError for anything that is not a whole snapshot."""
        from zotero_isle.store.checks import SNAPSHOT  # pydantic is slow to import

        checked = SNAPSHOT.validate_python(json)
        maps = {}
        for id_, each in checked["maps"].items():
            drawing = each["drawing"] and Drawing(*each["drawing"])
            maps[id_] = MapSnapshot(drawing, stamped_from_json(dict(each)))
        return cls(maps, [Fact(*fact) for fact in checked["facts"]])


def _shorten(columns: Json, spots: Iterable[Spot | None]) -> None:
    """Placements stay exact. A home that is the spot itself is left out."""
    for row, spot in enumerate(spots):
        if spot is None:
            continue
        if not spot.placed:
            columns["x"][row], columns["y"][row] = round(spot.x, DECIMALS), round(spot.y, DECIMALS)
        if spot[:2] == spot[2:4]:
            columns["homeX"][row] = columns["homeY"][row] = None
        else:
            columns["homeX"][row] = round(spot.home_x, DECIMALS)
            columns["homeY"][row] = round(spot.home_y, DECIMALS)
