"""Whose library is at an address, and what we may do there."""

import re
from dataclasses import dataclass
from typing import Any

from zotero_isle.zotero import errors
from zotero_isle.zotero.connection import Connection, RefusedError
from zotero_isle.zotero.errors import KEYS_PAGE, ReadOnlyError
from zotero_isle.zotero.source import Source


@dataclass(frozen=True)
class LibraryInfo:
    identity: str  # of the database or the account; Zotero 9 and older have none
    owner: str  # the user's id on zotero.org; empty on a desktop that has never logged in
    name: str
    unwritable: errors.ZoteroError | None = None
    shows_notes: bool = True
    zotero_version: str = ""  # of the desktop

    @property
    def versioned(self) -> bool:
        """Whether every edit raises a version. Before Zotero 10 only synced ones do."""
        return bool(self.identity)


def prefix_of(source: Source, owner: str) -> str:
    if source.group is not None:
        return f"/groups/{source.group}"
    return f"/users/{owner if source.web else 0}"


def describe_local(connection: Connection, source: Source) -> LibraryInfo:
    try:
        reply = connection.get("/users/0/searches", limit=1)  # the cheapest list there is
    except RefusedError:
        raise errors.ZoteroClosedError(
            f"What answers at {source.url} is not Zotero 7 or later: start or update Zotero."
        ) from None
    server_id = reply.headers.get("Zotero-Server-ID", "")
    version = reply.headers.get("X-Zotero-Version", "")
    account = re.search(r"/users/(\d+)/", reply.links.get("alternate", {}).get("url", ""))
    too_old = ReadOnlyError(
        f"Zotero {version} takes no writes through its local API: run `zotero-isle install` and "
        "let the add-on write, or update to Zotero 10."
    )
    return LibraryInfo(
        identity=server_id,
        owner=account[1] if account else "",
        name="My Library" if source.group is None else _group(connection, source)["name"],
        unwritable=None if server_id else too_old,
        zotero_version=version,
    )


def describe_web(connection: Connection, source: Source) -> LibraryInfo:
    try:
        key = connection.get("/keys/current").json(dict)
    except RefusedError:
        raise errors.BadKeyError from None
    owner, access = str(key["userID"]), key.get("access") or {}
    if source.group is not None:
        group = _group(connection, source)
        groups = access.get("groups") or {}
        rights = groups.get(source.group) or groups.get("all") or {}
        unwritable = _missing(rights, "write") or _closed_to(int(owner), group)
        return LibraryInfo(f"group:{source.group}", owner, group["name"], unwritable)
    rights = access.get("user") or {}
    if unreadable := _missing(rights, "library"):
        raise errors.BadKeyError(str(unreadable))
    unwritable = _missing(rights, "write") or _missing(rights, "notes")
    return LibraryInfo(f"user:{owner}", owner, "My Library", unwritable, bool(rights.get("notes")))


def _missing(rights: dict[str, bool], right: str) -> ReadOnlyError | None:
    if rights.get(right):
        return None
    return ReadOnlyError(f"The API key has no {right} access here: allow it at {KEYS_PAGE}.")


def _closed_to(user: int, group: dict[str, Any]) -> ReadOnlyError | None:
    editors = [group.get("owner"), *group.get("admins", ())]
    if group.get("libraryEditing") == "members":
        editors += group.get("members", ())
    if user in editors:
        return None
    return ReadOnlyError(f"You may not edit “{group['name']}”: ask one of its admins to let you.")


def _group(connection: Connection, source: Source) -> dict[str, Any]:
    try:
        return connection.get(f"/groups/{source.group}").json(dict)["data"]
    except RefusedError:
        step = f"allow it for the API key at {KEYS_PAGE}" if source.web else "sync Zotero"
        raise errors.NoSuchLibraryError(
            f"Group {source.group} is not among your groups: check its id, or join it and {step}."
        ) from None
