"""Spots, regions and steps as JSON columns: the one form that every stored format uses."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from zotero_isle.atlas.state import Delta, Region, Spot, Step

Json = dict[str, Any]

SPOT_COLUMNS = (
    *("x", "y", "homeX", "homeY", "placed", "pull"),
    *("region", "second", "confidence", "review", "hidden"),
)
REGION_COLUMNS = ("id", "name", "colour", "named", "formerNames")
_NO_SPOT = (None, None, None, None, False, 0, None, None, 0, "", False)


class Stamp(NamedTuple):
    """In this order, so that what the user chose outranks what a model did later."""

    chosen: int = 0  # when the user last placed, released, hid or named it
    changed: int = 0


@dataclass(frozen=True)
class Stamped:
    """Values with their stamps. A spot that is None is a tombstone."""

    spots: dict[str, Spot | None] = field(default_factory=dict)
    spot_stamps: dict[str, Stamp] = field(default_factory=dict)
    regions: dict[str, Region] = field(default_factory=dict)
    region_stamps: dict[str, Stamp] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.spots or self.regions)

    @property
    def delta(self) -> Delta:
        return Delta(self.spots, self.regions)

    def update(self, other: "Stamped") -> None:
        self.spots.update(other.spots)
        self.spot_stamps.update(other.spot_stamps)
        self.regions.update(other.regions)
        self.region_stamps.update(other.region_stamps)


def delta_to_json(delta: Delta) -> Json:
    spots = [spot or _NO_SPOT for spot in delta.spots.values()]
    regions = [region for region in delta.regions.values() if region]
    return {
        "spots": {"key": list(delta.spots), **_columns(SPOT_COLUMNS, spots)},
        "regions": _columns(REGION_COLUMNS, regions),
    }


def delta_from_json(json: Json) -> Delta:
    return Delta(_spots(json["spots"]), _regions(json["regions"]))


def stamped_to_json(stamped: Stamped) -> Json:
    json = delta_to_json(stamped.delta)
    json["spots"] |= _columns(Stamp._fields, [stamped.spot_stamps[k] for k in stamped.spots])
    json["regions"] |= _columns(Stamp._fields, [stamped.region_stamps[k] for k in stamped.regions])
    return json


def stamped_from_json(json: Json) -> Stamped:
    spots, regions = json["spots"], json["regions"]
    return Stamped(_spots(spots), _stamps(spots, "key"), _regions(regions), _stamps(regions, "id"))


def step_to_json(step: Step) -> Json:
    before, after = delta_to_json(step.before), delta_to_json(step.after)
    return {"id": step.id, "action": step.action, "before": before, "after": after}


def step_from_json(json: Json) -> Step:
    before, after = delta_from_json(json["before"]), delta_from_json(json["after"])
    return Step(json["id"], json["action"], before, after)


def _columns(names: tuple[str, ...], rows: list[Any]) -> Json:
    return {name: [row[number] for row in rows] for number, name in enumerate(names)}


def _rows(names: tuple[str, ...], columns: Mapping[str, Any]) -> "zip[tuple[Any, ...]]":
    return zip(*(columns[name] for name in names), strict=True)


def _spots(columns: Json) -> dict[str, Spot | None]:
    spots = (None if row[0] is None else Spot._make(row) for row in _rows(SPOT_COLUMNS, columns))
    return dict(zip(columns["key"], spots, strict=True))


def _regions(columns: Json) -> dict[str, Region]:
    rows = _rows(REGION_COLUMNS, columns)
    return {row[0]: Region._make((*row[:-1], tuple(row[-1]))) for row in rows}


def _stamps(columns: Json, key: str) -> dict[str, Stamp]:
    rows = list(_rows(Stamp._fields, columns))
    shared = {row: Stamp._make(row) for row in set(rows)}
    return dict(zip(columns[key], map(shared.__getitem__, rows), strict=True))
