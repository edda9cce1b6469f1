"""The database of the user's work.

Its parts change their values in memory and stage the matching statements. `commit` writes all of
them or none, and keeps them after a failure, so the file is always some earlier whole state.
"""

import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import Any

from zotero_isle.store.errors import SidecarDamaged, SidecarTooNew, explained
from zotero_isle.store.sealed import unseal

APPLICATION_ID = int.from_bytes(b"ISLE")

# One script for each version. A released script never changes.
MIGRATIONS = [
    """
    CREATE TABLE entries (name TEXT PRIMARY KEY, value BLOB NOT NULL);
    CREATE TABLE facts (
        kind TEXT, subject TEXT, detail TEXT, value BLOB NOT NULL, clock INTEGER NOT NULL,
        PRIMARY KEY (kind, subject, detail)) WITHOUT ROWID;
    CREATE TABLE layout (id INTEGER PRIMARY KEY, map TEXT NOT NULL, changes BLOB NOT NULL);
    CREATE TABLE steps (map TEXT, id INTEGER, step BLOB NOT NULL, PRIMARY KEY (map, id));
    CREATE TABLE holds (paper TEXT, label TEXT, PRIMARY KEY (paper, label)) WITHOUT ROWID;
    CREATE TABLE batches (
        id INTEGER PRIMARY KEY, time TEXT NOT NULL, summary TEXT NOT NULL, count INTEGER NOT NULL,
        undoes INTEGER, settled INTEGER NOT NULL, writes BLOB NOT NULL);
    """,
]


class Sidecar:
    def __init__(self, path: Path, *, peek: bool = False) -> None:
        """With `peek`, read an existing file that another process may own, and change nothing."""
        self.path = path
        self._staged: list[tuple[str, list[Sequence[Any]]]] = []
        with explained(path):
            self._database = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
            try:
                if peek:
                    self._database.execute("BEGIN")  # so that all reads see one state
                version = self._version()
                if not peek:
                    self._prepare(version)
            except BaseException:
                self.close()
                raise
        self.is_blank = version == 0

    def rows(self, query: str, *parameters: object) -> list[Any]:
        """What has been committed."""
        with explained(self.path):
            return self._database.execute(query, parameters).fetchall()

    def stage(self, statement: str, *parameters: object) -> None:
        self.stage_many(statement, [parameters])

    def stage_many(self, statement: str, rows: Iterable[Sequence[Any]]) -> None:
        if listed := list(rows):
            self._staged.append((statement, listed))

    def commit(self) -> None:
        if not self._staged:
            return
        with explained(self.path), self._database:
            self._database.execute("BEGIN IMMEDIATE")
            for statement, rows in self._staged:
                self._database.executemany(statement, rows)
        self._staged.clear()

    def unseal(self, blob: bytes) -> Any:
        try:
            return unseal(blob)
        except ValueError:
            raise SidecarDamaged(self.path) from None

    def back_up(self, reason: str, without: str = "") -> Path:
        """`without` is a pattern for the names of entries that the copy is to leave out."""
        copy = _unused(self.path, reason)
        try:
            with explained(copy), closing(sqlite3.connect(copy)) as target:
                self._database.backup(target)
                with target:
                    target.execute("PRAGMA secure_delete = ON")
                    target.execute("DELETE FROM entries WHERE name GLOB ?", (without,))
        except BaseException:
            copy.unlink(missing_ok=True)
            raise
        return copy

    def close(self) -> None:
        self._database.close()

    def _version(self) -> int:
        [(version,)], [(owner,)] = (
            self.rows("PRAGMA user_version"),
            self.rows("PRAGMA application_id"),
        )
        if version > len(MIGRATIONS):
            raise SidecarTooNew(self.path)
        if not (version > 0 and owner == APPLICATION_ID) and self.rows(
            "SELECT 1 FROM sqlite_master"
        ):
            raise SidecarDamaged(self.path)
        return int(version)

    def _prepare(self, version: int) -> None:
        if self.rows("PRAGMA quick_check(1)") != [("ok",)]:
            raise SidecarDamaged(self.path)
        # No write-ahead log, so that the one file is complete whenever someone copies it.
        self._database.executescript(
            "PRAGMA journal_mode = TRUNCATE; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;"
            "PRAGMA fullfsync = ON"  # without it, macOS leaves a commit in the drive's cache
        )
        if 0 < version < len(MIGRATIONS):
            self.back_up(f"version-{version}")
        # Run even when there is nothing to migrate: a read-only file is found before any work.
        self._database.executescript(
            f"BEGIN IMMEDIATE; {''.join(MIGRATIONS[version:])};"
            f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {len(MIGRATIONS)};"
            "COMMIT"
        )


def set_aside(path: Path) -> Path:
    """Rename a damaged sidecar, so that the next opening starts from the notes."""
    with explained(path):
        return path.rename(_unused(path, "damaged"))


def _unused(path: Path, reason: str) -> Path:
    names = (path.with_stem(f"{path.stem}-{reason}-{number}") for number in count(1))
    return next(name for name in names if not name.exists())
