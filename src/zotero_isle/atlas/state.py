"""A map as plain values: what is stored, undone and merged."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

# Why a paper is in the inbox: it arrived, it is unlike the rest, or a drag left it in doubt.
Review = Literal["", "new", "novel", "doubt"]


class Spot(NamedTuple):
    """Where one paper is."""

    x: float
    y: float
    home_x: float  # where it rests when no placement pulls it
    home_y: float
    placed: bool = False
    pull: float = 0.0  # how surely placements put it here
    region: str | None = None
    second: str | None = None  # another region that it clearly belongs to as well
    confidence: float = 0.0  # that it belongs to `region`
    review: Review = ""
    hidden: bool = False  # the user left it off the map


def placement(spot: Spot | None) -> tuple[float, float] | None:
    return (spot.x, spot.y) if spot and spot.placed else None


# A paper gains its region's tag at SURE, and keeps it until it falls below DOUBTED.
SURE = 0.5
DOUBTED = 0.35


class Region(NamedTuple):
    """An island. It outlives its last paper, because tags may still carry its names."""

    id: str
    name: str
    colour: int  # an index into the page's palette
    named: bool = False  # by the user, so never renamed for them
    former_names: tuple[str, ...] = ()

    def called(self, name: str) -> "Region":
        former = (old for old in dict.fromkeys((*self.former_names, self.name)) if old != name)
        return self._replace(name=name, former_names=tuple(former))


@dataclass(frozen=True)
class Delta:
    """New values; None deletes."""

    spots: Mapping[str, Spot | None] = field(default_factory=dict)
    regions: Mapping[str, Region | None] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.spots or self.regions)


@dataclass(frozen=True)
class Step:
    """One action of the user's, with what it replaced. A step never changes once it is made."""

    id: int
    action: str
    before: Delta
    after: Delta


@dataclass(frozen=True)
class MapState:
    """Restores the same map. Spots outlive their papers, so that the trash loses nothing."""

    spots: Mapping[str, Spot] = field(default_factory=dict)
    regions: Mapping[str, Region] = field(default_factory=dict)
    drawn: bool = False  # False until the first layout: only placed papers have spots
    awaits_vectors: bool = False  # drawn before the text vectors were ready
    done: tuple[Step, ...] = ()  # oldest first
    undone: tuple[Step, ...] = ()  # the next to redo is last
