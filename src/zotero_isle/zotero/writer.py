"""Applying operations through the Web API, or the local API of Zotero 10."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any, Literal

from zotero_isle.zotero import edits, extra
from zotero_isle.zotero.edits import Edit
from zotero_isle.zotero.operations import (
    BATCH,
    ChangeCollections,
    ChangeTags,
    CreateCollection,
    Operation,
    Outcome,
    Relate,
    SetNote,
    TrashNote,
)
from zotero_isle.zotero.permission import Permission
from zotero_isle.zotero.remote import Json, Remote

_ROUNDS = 4  # of reading and writing, for an item that changes in between
_WORTH_RETRYING = (404, 409, 412)


class ApiWriter:
    def __init__(self, remote: Remote) -> None:
        self._remote = remote
        self._permission = Permission(remote)

    def apply(self, operations: Sequence[Operation]) -> list[Outcome]:
        if operations and self._remote.info.unwritable:
            raise self._remote.info.unwritable
        outcomes: list[Outcome] = []
        for batch in self._batches(operations):
            outcomes += self._settle(batch)
            if isinstance(link := batch[0], Relate) and outcomes[-1] in ("done", "unchanged"):
                (back,) = self._settle([Relate(link.other, link.key)])
                outcomes[-1] = outcomes[-1] if back is Outcome.UNCHANGED else back
        return outcomes

    def _batches(self, operations: Sequence[Operation]) -> Iterator[list[Operation]]:
        """Runs of operations that one request can carry."""
        # The desktop saves items one by one anyway, and renames a tag without raising versions:
        # the less time between our read and our write, the safer.
        size = BATCH if self._remote.source.web else 1
        batch: list[Operation] = []
        for operation in operations:
            if batch and (
                len(batch) == size
                or not isinstance(operation, ChangeTags | ChangeCollections)
                or type(operation) is not type(batch[0])
                or any(operation.key == earlier.key for earlier in batch)
            ):
                yield batch
                batch = []
            batch.append(operation)
        if batch:
            yield batch

    def _settle(self, batch: list[Operation]) -> list[Outcome]:
        """Read, edit and write, and again for whatever changed in between."""
        kind: Literal["items", "collections"]
        kind = "collections" if isinstance(batch[0], CreateCollection) else "items"
        outcomes = dict.fromkeys(batch, Outcome.STALE)
        pending = batch
        sent: set[Operation] = set()
        for _ in range(_ROUNDS):
            changes: dict[Operation, Json] = {}
            for operation, edit in zip(pending, self._edits(pending), strict=True):
                if isinstance(edit, dict):
                    changes[operation] = edit
                elif edit is Outcome.UNCHANGED and operation in sent:
                    outcomes[operation] = Outcome.DONE  # it was only the answer that got lost
                else:
                    outcomes[operation] = edit
            pending = list(changes)
            if pending and (report := self._permission.post(kind, list(changes.values()))):
                sent.update(pending)
                for index, operation in enumerate(pending):
                    outcomes[operation] = _outcome(report, str(index))
                pending = [each for each in pending if outcomes[each] is Outcome.STALE]
            if not pending:
                break
        return list(outcomes.values())

    def _edits(self, batch: list[Operation]) -> list[Edit]:
        first = batch[0]
        collections: dict[str, int] = {}
        if isinstance(first, CreateCollection | ChangeCollections):
            collections, _ = self._remote.collection_versions()
        if isinstance(first, CreateCollection):
            return [_addressed(edits.create_collection(first, collections), first.key, None)]
        others = [first.other] if isinstance(first, Relate) else []
        items = self._remote.items([*others, *(operation.key for operation in batch)])
        return [
            _addressed(self._edit(each, items, collections), each.key, items.get(each.key))
            for each in batch
        ]

    def _edit(
        self, operation: Operation, items: dict[str, Json], collections: dict[str, int]
    ) -> Edit:
        data = items[operation.key]["data"] if operation.key in items else None
        if isinstance(operation, SetNote):
            return edits.set_note(operation, data)
        if data is None:
            return Outcome.GONE
        edit: Edit = Outcome.GONE
        match operation:
            case TrashNote():
                edit = edits.trash_note(operation, data)
            case ChangeTags():
                edit = edits.change_tags(operation, data)
            case ChangeCollections() if collections.keys() >= set(operation.add):
                edit = edits.change_collections(operation, data)
            case Relate() if operation.other in items:
                edit = self._relate(operation, data, items[operation.other]["data"])
        return Outcome.DEFERRED if isinstance(edit, dict) and self._fragile(data) else edit

    def _relate(self, operation: Relate, data: Json, other: Json) -> Edit:
        if operation.key == operation.other:
            return Outcome.REFUSED
        group, owner = self._remote.source.group, self._remote.info.owner
        library = f"groups/{group}" if group else f"users/{owner}"
        edit = edits.relate(f"http://zotero.org/{library}/items/{operation.other}", data)
        # Without an account, only Zotero itself knows the library's address.
        if isinstance(edit, dict) and (not (group or owner) or self._fragile(other)):
            return Outcome.DEFERRED
        return edit

    def _fragile(self, data: Json) -> bool:
        names = set() if self._remote.source.web else extra.line_names(data.get("extra", ""))
        return bool(names and names & self._field_names)

    @cached_property
    def _field_names(self) -> set[str]:
        return extra.field_names(self._remote.schema())


def _addressed(edit: Edit, key: str, item: Json | None) -> Edit:
    """With the version that the edit was made from. Version 0 creates."""
    if not isinstance(edit, dict):
        return edit
    if item is None:
        return {"key": key, "version": 0, **edit}
    # Zotero replaces an unchanged date by the present, but keeps a different one.
    modified = datetime.fromisoformat(item["data"]["dateModified"]) + timedelta(seconds=1)
    stamp = modified.strftime("%Y-%m-%dT%H:%M:%SZ")
    return {"key": key, "version": item["version"], "dateModified": stamp, **edit}


def _outcome(report: dict[str, Any], index: str) -> Outcome:
    if failure := (report.get("failed") or {}).get(index):
        passing = failure["code"] in _WORTH_RETRYING or failure["code"] >= 500
        return Outcome.STALE if passing else Outcome.REFUSED
    if index in (report.get("unchanged") or {}):
        return Outcome.UNCHANGED
    return Outcome.DONE if index in (report.get("success") or {}) else Outcome.STALE
