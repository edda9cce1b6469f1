"""The history of what was written to Zotero."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from zotero_isle.store.sealed import seal
from zotero_isle.store.sidecar import Sidecar
from zotero_isle.store.values import Values


@dataclass(frozen=True)
class Batch:
    id: int
    time: str  # ISO 8601
    summary: str
    count: int
    undone: bool


class BatchRow(NamedTuple):
    id: int
    time: str
    summary: str
    changes: int
    undoes: int | None
    settled: bool  # Zotero has been read since, and the ledger brought up to date
    writes: list[dict[str, Any]]  # each an operation, its origin and its outcome


class Batches:
    def __init__(self, sidecar: Sidecar, values: Values) -> None:
        self._sidecar, self._values = sidecar, values

    def next_id(self) -> int:
        self._values.stage("lastBatch", self._values.get("lastBatch", 0) + 1)
        return int(self._values["lastBatch"])

    def put(self, row: BatchRow) -> None:
        statement = "INSERT OR REPLACE INTO batches VALUES (?, ?, ?, ?, ?, ?, ?)"
        self._sidecar.stage(statement, *row[:-1], seal(row.writes))

    def delete(self, batch_id: int) -> None:
        self._sidecar.stage("DELETE FROM batches WHERE id = ?", batch_id)

    def get(self, batch_id: int) -> BatchRow | None:
        return next(iter(self._where("id = ?", batch_id)), None) if abs(batch_id) < 2**63 else None

    def unsettled(self) -> list[BatchRow]:
        return self._where("NOT settled")

    def history(self) -> list[Batch]:
        """Newest first. A batch counts as undone until its undoing is undone in turn."""
        query = "SELECT id, time, summary, count, undoes FROM batches WHERE count ORDER BY id DESC"
        batches, undone = [], set()
        for id_, time, summary, changes, undoes in self._sidecar.rows(query):
            batches.append(Batch(id_, time, summary, changes, id_ in undone))
            if id_ not in undone:
                undone.add(undoes)
        return batches

    def _where(self, condition: str, *parameters: object) -> list[BatchRow]:
        rows = self._sidecar.rows(
            f"SELECT * FROM batches WHERE {condition} ORDER BY id", *parameters
        )
        return [BatchRow._make((*row[:-1], self._sidecar.unseal(row[-1]))) for row in rows]
