"""What is noticed about two documents that were used in one task."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping
from itertools import combinations
from statistics import quantiles
from typing import NamedTuple, Self

ENOUGH = 40  # measurements, before the user's own quartiles replace the stated ones


class View(NamedTuple):
    """A stretch of time with one paper or note in front, without idle time."""

    key: str
    start: float  # seconds since 1970
    seconds: float
    edited: bool = False


class Use(NamedTuple):
    """All views of one document in one task."""

    first: float
    last: float
    seconds: float
    views: int
    edited: bool

    @classmethod
    def of(cls, view: View) -> Self:
        return cls(view.start, view.start + view.seconds, view.seconds, 1, view.edited)

    def joined(self, other: "Use") -> "Use":
        return Use(
            min(self.first, other.first),
            max(self.last, other.last),
            self.seconds + other.seconds,
            self.views + other.views,
            self.edited or other.edited,
        )


Task = Mapping[str, Use]


def gap(one: Use, other: Use) -> float | None:
    """Seconds from the last view of one to the first of the other; None if they interleave."""
    seconds = max(other.first - one.last, one.first - other.last)
    # Views that merely touch can overlap by a rounding error.
    return None if seconds < -1 else max(seconds, 0.0)


class Quartiles(NamedTuple):
    seconds: tuple[float, ...] = (20, 90, 300)
    span: tuple[float, ...] = (30, 240, 1200)
    views: tuple[float, ...] = (1, 2, 4)
    gap: tuple[float, ...] = (60, 400, 1200)

    @classmethod
    def of(cls, tasks: Iterable[Task]) -> "Quartiles":
        tasks = list(tasks)
        uses = [use for task in tasks for use in task.values()]
        gaps = [gap(*pair) for task in tasks for pair in combinations(task.values(), 2)]
        measured: list[list[float]] = [
            [use.seconds for use in uses],
            [use.last - use.first for use in uses],
            [use.views for use in uses],
            [seconds for seconds in gaps if seconds is not None],
        ]
        return cls._make(
            tuple(quantiles(values)) if len(values) >= ENOUGH else stated
            for values, stated in zip(measured, cls(), strict=True)
        )

    def document(self, use: Use) -> tuple[int, ...]:
        """Its quartile of viewing time, of span and of views, and whether it was edited."""
        return (
            bisect_left(self.seconds, use.seconds),
            bisect_left(self.span, use.last - use.first),
            bisect_left(self.views, use.views),
            int(use.edited),
        )

    def proximity(self, one: Use, other: Use) -> int:
        """0 if they interleave, and otherwise the gap's quartile, from 1."""
        seconds = gap(one, other)
        return 0 if seconds is None else 1 + bisect_left(self.gap, seconds)

    def pair(self, one: Use, other: Use) -> tuple[int, ...]:
        return (*self.document(one), *self.document(other), self.proximity(one, other))
