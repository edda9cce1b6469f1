"""The mirror of a library on disk. It opens with Zotero closed, and is rebuilt if it is lost."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, Self

from zotero_isle.errors import IsleError
from zotero_isle.library.paper import Collection, Paper
from zotero_isle.store import mirror
from zotero_isle.store.mirror import Header, Note, Record, Vigil
from zotero_isle.store.sealed import seal

FILE_NAME = "mirror.sqlite"
_FORMAT = 1  # raise it when records are stored or read differently: any other is rebuilt
_SCHEMA = f"""
    BEGIN;
    CREATE TABLE header (id INTEGER PRIMARY KEY, content BLOB);
    CREATE TABLE records (key TEXT UNIQUE, version INT, trashed INT, kind TEXT, content BLOB);
    PRAGMA user_version = {_FORMAT};
    COMMIT;
"""
_DAMAGE = (sqlite3.DatabaseError, ValueError, TypeError, KeyError)


class CacheError(IsleError):
    code = "cache"


class Summary(NamedTuple):
    name: str
    papers: int
    pulled_at: str


class Pulled(NamedTuple):
    changed: list[Paper]  # new, edited or restored
    removed: list[str]  # trashed or erased
    notes: list[str]  # keys of the standalone notes that are new, changed or gone
    collections_changed: bool

    def __bool__(self) -> bool:
        return any(self)


class Cache:
    """One thread changes it. Others may read: its dicts are replaced, never changed in place."""

    def __init__(self, folder: Path) -> None:
        self._path = Path(folder) / FILE_NAME
        self.header = Header()
        self.records: dict[str, Record] = {}
        self.papers: dict[str, Paper] = {}
        self.trash: dict[str, Paper] = {}
        self.notes: dict[str, Note] = {}
        self.vigil = Vigil()
        with self._explaining():
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            try:
                self._open()
            except _DAMAGE as error:
                if getattr(error, "sqlite_errorname", "") == "SQLITE_BUSY":
                    raise
                self._start_afresh()
        self._reported = (self.papers, self.notes, self.collections)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._database.close()

    @property
    def name(self) -> str:
        return self.header.name

    @property
    def identity(self) -> str:
        return self.header.identity

    @property
    def owner(self) -> str:
        return self.header.owner

    @property
    def collections(self) -> list[Collection]:
        return self.header.collections

    @staticmethod
    def summary(folder: Path) -> Summary | None:
        """Without loading the papers. None if there is no usable mirror."""
        path = Path(folder) / FILE_NAME
        if not path.exists():
            return None
        try:
            with closing(sqlite3.connect(path)) as database:
                (stored,) = database.execute("SELECT content FROM header").fetchone()
                (count,) = database.execute(
                    "SELECT count(*) FROM records WHERE kind = 'paper' AND NOT trashed"
                ).fetchone()
            header = mirror.load_header(stored)
        except _DAMAGE:
            return None
        return Summary(header.name, count, header.pulled_at)

    def store(self, records: Mapping[str, Record | None], header: Header | None = None) -> None:
        """Save records (None erases one) and the header, all or nothing."""
        changes = {key: new for key, new in records.items() if new != self.records.get(key)}
        header = header or self.header
        if not changes and header == self.header:
            return
        with self._explaining(), self._database:
            self._database.executemany(
                "DELETE FROM records WHERE key = ?",
                [(key,) for key, record in changes.items() if record is None],
            )
            self._database.executemany(
                "INSERT INTO records VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT (key) DO UPDATE "
                "SET version = ?2, trashed = ?3, kind = ?4, content = ?5",
                (mirror.dump_record(key, record) for key, record in changes.items() if record),
            )
            if header != self.header:
                self._database.execute("REPLACE INTO header VALUES (1, ?)", (seal(header),))
        if {each.key for each in header.collections} != {each.key for each in self.collections}:
            changes = {**self.records, **changes}
        self.header = header
        self._show(changes)

    def take_changes(self) -> Pulled:
        """What has changed since the last call, so that an interrupted pull loses nothing."""
        papers, notes, collections = self._reported
        self._reported = (self.papers, self.notes, self.collections)
        if papers is self.papers and notes is self.notes:
            return Pulled([], [], [], collections != self.collections)
        return Pulled(
            [
                paper
                for key, paper in self.papers.items()
                if papers.get(key) is not paper and papers.get(key) != paper
            ],
            [key for key in papers if key not in self.papers],
            [key for key in notes | self.notes if notes.get(key) != self.notes.get(key)],
            collections != self.collections,
        )

    def _show(self, changes: Mapping[str, Record | None]) -> None:
        if not changes:
            return
        papers, trash, notes = self.papers.copy(), self.trash.copy(), self.notes.copy()
        # A deleted collection leaves its members' versions alone, and may come back from the trash.
        existing = {collection.key for collection in self.collections}
        for key, record in changes.items():
            content = record.content if record else None
            if isinstance(content, Paper) and record:
                if not existing.issuperset(content.collections):
                    kept = tuple(each for each in content.collections if each in existing)
                    content = replace(content, collections=kept)
                (trash if record.trashed else papers)[key] = content
                (papers if record.trashed else trash).pop(key, None)
            elif isinstance(content, Note):
                notes[key] = content
            else:
                for view in (papers, trash, notes):
                    view.pop(key, None)
            if record:
                self.records[key] = record
            else:
                self.records.pop(key, None)
        self.papers, self.trash, self.notes = papers, trash, notes

    def _open(self) -> None:
        self._database = database = sqlite3.connect(self._path, check_same_thread=False)
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("PRAGMA synchronous = NORMAL")
        (stored_format,) = database.execute("PRAGMA user_version").fetchone()
        if stored_format == 0:
            database.executescript(_SCHEMA)
        elif stored_format != _FORMAT:
            raise ValueError("written by another release")
        rows = database.execute("SELECT * FROM records ORDER BY rowid")
        records = {row[0]: mirror.load_record(*row) for row in rows}
        stored = database.execute("SELECT content FROM header").fetchone()
        self.header = mirror.load_header(stored[0]) if stored else Header()
        self._show(records)

    def _start_afresh(self) -> None:
        if hasattr(self, "_database"):
            self.close()
        for suffix in ("", "-wal", "-shm"):
            Path(f"{self._path}{suffix}").unlink(missing_ok=True)
        self._open()

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            raise CacheError(
                f"The cache in {self._path.parent} cannot be written ({error}): free some disk "
                "space, or delete that folder, which is rebuilt."
            ) from None
