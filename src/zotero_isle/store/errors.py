"""What can go wrong with the sidecar, in the user's terms."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from zotero_isle.errors import IsleError


class LibraryInUse(IsleError):
    code = "in-use"

    def __init__(self) -> None:
        super().__init__(
            "Another zotero-isle process has this library open: wait for it to end, or stop it."
        )


class SidecarDamaged(IsleError):
    code = "sidecar-damaged"

    def __init__(self, path: Path) -> None:
        super().__init__(
            f"The saved map in {path} is damaged: move that file away and sync again, "
            "which restores the map from its note in Zotero, or import an export."
        )


class SidecarTooNew(IsleError):
    code = "sidecar-newer"

    def __init__(self, path: Path) -> None:
        super().__init__(f"A newer zotero-isle saved the map in {path}: upgrade to open it.")


class CannotSave(IsleError):
    code = "cannot-save"


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn the faults of a disk or a database into errors that say what to do."""
    try:
        yield
    except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
        raise
    except (sqlite3.DatabaseError, OSError) as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code == sqlite3.SQLITE_FULL or getattr(error, "errno", 0) == errno.ENOSPC:
            raise CannotSave(f"The disk that holds {path} is full: free some space.") from error
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise LibraryInUse from error
        unwritable = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_IOERR)
        if isinstance(error, OSError) or code in (*unwritable, sqlite3.SQLITE_PERM):
            raise CannotSave(
                f"The map cannot be saved in {path} ({error}): make it writable, "
                "or set ZOTERO_ISLE_HOME to a folder that is."
            ) from error
        raise SidecarDamaged(path) from error
