"""What an operation makes of an item as it is now: the fields to send, or an outcome."""

import html
import re
import unicodedata
from collections.abc import Mapping
from typing import Any

from zotero_isle.library.zotero_json import linked_keys, linked_uris
from zotero_isle.zotero.operations import (
    MAX_NAME_LENGTH,
    MAX_NOTE_LENGTH,
    ChangeCollections,
    ChangeTags,
    CreateCollection,
    Outcome,
    SetNote,
    TrashNote,
    fingerprint,
)

Data = Mapping[str, Any]
Edit = dict[str, Any] | Outcome

_RELATED = "dc:relation"


def change_tags(operation: ChangeTags, data: Data) -> Edit:
    added = {_tidy(tag.name): tag.automatic for tag in operation.add}
    if not all(map(_syncable, added)):
        return Outcome.REFUSED
    removed = set(map(_tidy, operation.remove)) - added.keys()
    before = data.get("tags", [])
    tags = [tag for tag in before if _tidy(tag["tag"]) not in removed]
    present = {_tidy(tag["tag"]) for tag in tags}
    tags += [{"tag": name, "type": int(added[name])} for name in added if name not in present]
    return Outcome.UNCHANGED if tags == before else {"tags": tags}


def change_collections(operation: ChangeCollections, data: Data) -> Edit:
    before = data.get("collections", [])
    kept = [key for key in before if key not in operation.remove or key in operation.add]
    after = list(dict.fromkeys([*kept, *operation.add]))
    return Outcome.UNCHANGED if after == before else {"collections": after}


def relate(uri: str, data: Data) -> Edit:
    relations = data.get("relations") or {}
    if uri.rpartition("/")[2] in linked_keys(relations, _RELATED):
        return Outcome.UNCHANGED
    return {"relations": {**relations, _RELATED: [*linked_uris(relations, _RELATED), uri]}}


def set_note(operation: SetNote, data: Data | None) -> Edit:
    if _length(operation.html) > MAX_NOTE_LENGTH:
        return Outcome.REFUSED
    if data is None:
        created = {"itemType": "note", "note": operation.html}
        return created if operation.expected is None else Outcome.GONE
    if data["itemType"] != "note":
        return Outcome.REFUSED
    if data.get("deleted"):
        return Outcome.GONE
    note = data.get("note", "")
    if _text(note) == _text(operation.html):
        return Outcome.UNCHANGED
    return {"note": operation.html} if fingerprint(note) == operation.expected else Outcome.STALE


def trash_note(operation: TrashNote, data: Data) -> Edit:
    if data["itemType"] != "note":
        return Outcome.REFUSED
    if data.get("deleted"):
        return Outcome.UNCHANGED
    if operation.expected not in (None, fingerprint(data.get("note", ""))):
        return Outcome.STALE
    return {"deleted": 1}


def create_collection(operation: CreateCollection, existing: Mapping[str, int]) -> Edit:
    if operation.key in existing:
        return Outcome.UNCHANGED
    if not _syncable(name := _tidy(operation.name)):
        return Outcome.REFUSED
    if operation.parent and operation.parent not in existing:
        return Outcome.GONE
    return {"name": name, "parentCollection": operation.parent or False}


def _tidy(name: str) -> str:
    return unicodedata.normalize("NFC", name.strip())


def _syncable(name: str) -> bool:
    return 0 < _length(name) <= MAX_NAME_LENGTH


def _length(text: str) -> int:
    """As the desktop counts, where an emoji is two."""
    return len(text.encode("utf-16-le")) // 2


def _text(note: str) -> str:
    """What is left of a note when Zotero has rewritten its markup."""
    return _tidy("".join(html.unescape(re.sub(r"<[^<>]*>", "", note)).split()))
