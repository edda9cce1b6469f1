"""Applying operations through the Web API, or the local API of Zotero 10."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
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
            outcomes += self._settle([self._with_given_keys(each) for each in batch])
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

    def _with_given_keys(self, operation: Operation) -> Operation:
        given = self._remote.given_keys
        operation = replace(operation, key=given.get(operation.key, operation.key))
        if isinstance(operation, CreateCollection) and operation.parent in given:
            return replace(operation, parent=given[operation.parent])
        if isinstance(operation, ChangeCollections):
            add = tuple(given.get(key, key) for key in operation.add)
            return replace(
                operation, add=add, remove=tuple(given.get(k, k) for k in operation.remove)
            )
        return operation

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
                    if outcomes[operation] is Outcome.DONE and "key" not in changes[operation]:
                        self._remote.given_keys[operation.key] = report["success"][str(index)]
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
            return [self._addressed(edits.create_collection(first, collections), first.key, None)]
        others = [first.other] if isinstance(first, Relate) else []
        items = self._remote.items([*others, *(operation.key for operation in batch)])
        return [
            self._addressed(self._edit(each, items, collections), each.key, items.get(each.key))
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

    def _addressed(self, edit: Edit, key: str, item: Json | None) -> Edit:
        """With the version that the edit was made from. Version 0 creates."""
        if not isinstance(edit, dict):
            return edit
        if item is None:
            # Zotero 10.0 fails to create anything under a key that it has not chosen itself.
            return {"key": key, "version": 0, **edit} if self._remote.source.web else edit
        # Zotero replaces an unchanged date by the present, but keeps a different one.
        modified = datetime.fromisoformat(item["data"]["dateModified"]) + timedelta(seconds=1)
        stamp = modified.strftime("%Y-%m-%dT%H:%M:%SZ")
        return {"key": key, "version": item["version"], "dateModified": stamp, **edit}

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
        names = set() if self._remote.source.web else extra.named_fields(data)
        return bool(names and names & self._fields_by_type.get(data["itemType"], names))

    @cached_property
    def _fields_by_type(self) -> dict[str, set[str]]:
        return extra.fields_by_type(self._remote.schema())


def _outcome(report: dict[str, Any], index: str) -> Outcome:
    if failure := (report.get("failed") or {}).get(index):
        passing = failure["code"] in _WORTH_RETRYING or failure["code"] >= 500
        return Outcome.STALE if passing else Outcome.REFUSED
    if index in (report.get("unchanged") or {}):
        return Outcome.UNCHANGED
    return Outcome.DONE if index in (report.get("success") or {}) else Outcome.STALE
