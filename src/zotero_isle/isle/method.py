"""What a placement method does. Rows are those of its `Relations`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol, Self

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float64]
Rows = NDArray[np.intp]


@dataclass(frozen=True)
class Layout:
    """Where every paper is. A paper that has no position yet is NaN in `xy` and `home`."""

    xy: Points
    home: Points  # where the first map, Rearrange or its arrival put it, before any drag
    placed: NDArray[np.bool_]
    pull: NDArray[np.float64]  # 0 to 1: how surely placements put it there; 0 if they did not
    islands: Rows | None = None  # each paper's number; -1 or None where it has no island

    @classmethod
    def at_rest(cls, xy: Points, islands: Rows) -> Self:
        return cls(xy, xy.copy(), np.zeros(len(xy), bool), np.zeros(len(xy)), islands)


class Pull(NamedTuple):
    row: int  # a placed paper
    strength: float


class Reasons(NamedTuple):
    criteria: Mapping[str, float]  # relation name: its share of the weight, summing to 1
    pulls: Sequence[Pull]  # strongest first


class Method(Protocol):
    """No method changes its arguments or moves a placed paper."""

    def first_layout(self) -> Layout:
        """A map from the records alone, with its islands, filling the unit square."""

    def follow(self, layout: Layout, changed: Rows) -> Layout:
        """Move the papers that the `changed` rows, just placed or released, say something about."""

    def rearrange(self, layout: Layout) -> Layout:
        """Place every unplaced paper from the placements, of which there is at least one."""

    def admit(self, layout: Layout, arrivals: Rows) -> Layout:
        """Give the `arrivals` a position, and move nothing else."""

    def ask(self, layout: Layout, candidates: Rows) -> int:
        """The candidate most worth placing next."""

    def explain(self, layout: Layout, row: int) -> Reasons:
        """Why a paper is where it is."""

    def refit(self, layout: Layout) -> None:
        """Do the learning that is too slow for a drag. Safe beside other calls, on any thread."""

    def is_contradicted(self, layout: Layout) -> bool:
        """Whether the placements disagree with the resting map throughout."""
