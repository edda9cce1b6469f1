"""Undo and redo."""

from collections.abc import Mapping

from zotero_isle.atlas.board import Board
from zotero_isle.atlas.state import Delta, MapState, Region, Step, placement

MOST_STEPS = 200
MOST_SPOTS = 200_000  # a Rearrange holds every paper twice


class History:
    def __init__(self, state: MapState) -> None:
        self.done, self.undone = list(state.done), list(state.undone)
        self._last_id = max((step.id for step in self.done + self.undone), default=0)

    def record(self, action: str, before: Delta, after: Delta) -> Step:
        self._last_id += 1
        self.done.append(Step(self._last_id, action, before, after))
        self.undone.clear()
        while len(self.done) > MOST_STEPS or (
            len(self.done) > 1 and sum(len(step.after.spots) for step in self.done) > MOST_SPOTS
        ):
            del self.done[0]
        return self.done[-1]

    def undo(self) -> Step | None:
        """The latest step, reversed."""
        if not self.done:
            return None
        self.undone.append(step := self.done.pop())
        return Step(step.id, step.action, step.after, step.before)

    def redo(self) -> Step | None:
        if not self.undone:
            return None
        self.done.append(step := self.undone.pop())
        return step


def replay(board: Board, step: Step) -> Delta:
    """What is left to do of `step`: a later placement or name, from another computer, stands."""
    spots = {
        key: spot
        for key, spot in step.after.spots.items()
        if placement(board.spots.get(key)) == placement(step.before.spots.get(key))
    }
    return Delta(spots, _regions_to_restore(board.regions, step))


def _regions_to_restore(regions: Mapping[str, Region], step: Step) -> dict[str, Region]:
    restored = {}
    for id_, region in step.after.regions.items():
        was = step.before.regions.get(id_)
        if region and was and regions[id_].name == was.name:
            # The name that goes is remembered, since tags may still carry it.
            restored[id_] = regions[id_].called(region.name)._replace(named=region.named)
    return restored
