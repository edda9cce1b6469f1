"""Text vectors on disk. They can be computed again, so no fault here stops the map."""

import logging
import sqlite3
from collections.abc import Collection, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path

SCHEMA = """CREATE TABLE IF NOT EXISTS vectors_1 (
    model TEXT, digest BLOB, vector BLOB NOT NULL, PRIMARY KEY (model, digest))"""
DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)

log = logging.getLogger(__name__)


class VectorStore:
    """A `VectorCache` in a library's folder. It holds no connection, so any thread may call it."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "vectors.sqlite"

    def read(self, model: str, digests: Collection[bytes]) -> dict[bytes, bytes]:
        query = "SELECT digest, vector FROM vectors_1 WHERE model = ? AND digest = ?"
        found: dict[bytes, bytes] = {}
        if self.path.exists():
            with self._forgiving(), self._transaction() as database:
                for digest in digests:
                    found.update(database.execute(query, (model, digest)))
        return found

    def write(self, model: str, vectors: Mapping[bytes, bytes]) -> None:
        rows = [(model, digest, vector) for digest, vector in vectors.items()]
        with self._forgiving(), self._transaction() as database:
            database.executemany("INSERT OR REPLACE INTO vectors_1 VALUES (?, ?, ?)", rows)

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(self.path)) as database, database:
            database.execute("BEGIN")
            database.execute(SCHEMA)
            yield database

    @contextmanager
    def _forgiving(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, OSError) as error:
            log.info("The text vectors in %s could not be used: %s", self.path, error)
            if getattr(error, "sqlite_errorcode", None) in DAMAGED:
                with suppress(OSError):
                    self.path.unlink()
