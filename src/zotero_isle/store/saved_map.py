"""One map in the sidecar. Changes are appended, so saving a drag costs the same in any library."""

from collections.abc import Sequence
from typing import NamedTuple

from zotero_isle.atlas.state import MapState, Step
from zotero_isle.store.columns import (
    Stamped,
    stamped_from_json,
    stamped_to_json,
    step_from_json,
    step_to_json,
)
from zotero_isle.store.sealed import seal
from zotero_isle.store.sidecar import Sidecar
from zotero_isle.store.values import Values

MAIN = "main"
SLACK = 5_000  # superseded rows that are not worth a rewrite
ROWS_PER_APPEND = 20  # what reading one more record costs


class Drawing(NamedTuple):
    """Identifies a first layout. Positions from different ones cannot be mixed."""

    time: str
    id: str


class SavedMap:
    def __init__(self, sidecar: Sidecar, values: Values, map_id: str) -> None:
        self.id, self._sidecar, self._values = map_id, sidecar, values
        self.current = Stamped()
        self._rows = 0
        for (blob,) in sidecar.rows("SELECT changes FROM layout WHERE map = ? ORDER BY id", map_id):
            self._take(stamped_from_json(sidecar.unseal(blob)))
        facts = values.get(f"map:{map_id}", {})
        self.drawing = Drawing(*facts["drawing"]) if facts.get("drawing") else None
        self.awaits_vectors: bool = facts.get("awaitsVectors", False)
        rows = sidecar.rows("SELECT id, step FROM steps WHERE map = ?", map_id)
        steps = {id_: step_from_json(sidecar.unseal(blob)) for id_, blob in rows}
        self.done = tuple(steps[id_] for id_ in facts.get("done", ()))
        self.undone = tuple(steps[id_] for id_ in facts.get("undone", ()))

    @property
    def state(self) -> MapState:
        return MapState(
            spots={key: spot for key, spot in self.current.spots.items() if spot},
            regions=dict(self.current.regions),
            drawn=self.drawing is not None,
            awaits_vectors=self.awaits_vectors,
            done=self.done,
            undone=self.undone,
        )

    def append(self, changes: Stamped) -> None:
        if changes:
            blob = seal(stamped_to_json(changes))
            self._sidecar.stage("INSERT INTO layout (map, changes) VALUES (?, ?)", self.id, blob)
            self._take(changes)

    def compact(self) -> None:
        """Replace a long record of changes by its result."""
        if self._rows > 2 * len(self.current.spots) + SLACK:
            self._sidecar.stage("DELETE FROM layout WHERE map = ?", self.id)
            self._rows = 0
            self.append(self.current)

    def erase(self) -> None:
        self._sidecar.stage("DELETE FROM layout WHERE map = ?", self.id)
        self.current, self.drawing = Stamped(), None
        self.set_history((), ())

    def set_drawing(self, drawing: Drawing | None, awaits_vectors: bool) -> None:
        self.drawing, self.awaits_vectors = drawing, awaits_vectors
        self._stage_facts()

    def set_history(self, done: Sequence[Step], undone: Sequence[Step]) -> None:
        had = {step.id: step for step in (*self.done, *self.undone)}
        has = {step.id: step for step in (*done, *undone)}
        self._sidecar.stage_many(
            "DELETE FROM steps WHERE map = ? AND id = ?",
            [(self.id, id_) for id_ in had.keys() - has.keys()],
        )
        new = [step for step in has.values() if had.get(step.id) is not step]
        self._sidecar.stage_many(
            "INSERT OR REPLACE INTO steps VALUES (?, ?, ?)",
            [(self.id, step.id, seal(step_to_json(step))) for step in new],
        )
        self.done, self.undone = tuple(done), tuple(undone)
        self._stage_facts()

    def _take(self, changes: Stamped) -> None:
        self.current.update(changes)
        self._rows += len(changes.spots) + ROWS_PER_APPEND

    def _stage_facts(self) -> None:
        facts = {
            "drawing": self.drawing and list(self.drawing),
            "awaitsVectors": self.awaits_vectors,
            "done": [step.id for step in self.done],
            "undone": [step.id for step in self.undone],
        }
        self._values.stage(f"map:{self.id}", facts)
