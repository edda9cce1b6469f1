"""The values that the cache holds, and their stored form."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from zotero_isle.library.paper import Collection, Creator, Paper, Tag
from zotero_isle.store.sealed import seal, unseal

UNREAD = -1  # the version of an item that has to be read again
_FIELDS = Paper.__slots__[1:]


class Note(NamedTuple):
    key: str
    html: str  # empty for the user's own notes, which we do not keep
    trashed: bool = False


class Record(NamedTuple):
    """A top-level item. A standalone attachment has no content."""

    version: int
    trashed: bool
    content: Paper | Note | None


@dataclass(frozen=True)
class Header:
    """What the cache knows of the library as a whole."""

    name: str = ""
    identity: str = ""
    owner: str = ""
    pulled_at: str = ""  # ISO 8601, of the last pull that found a change
    version: int = UNREAD  # everything up to this library version is mirrored
    file_stamp: str = ""
    shows_notes: bool = True
    collections: list[Collection] = field(default_factory=list)
    collection_versions: dict[str, int] = field(default_factory=dict)
    unmirrored_tags: dict[str, int] = field(default_factory=dict)  # counts on attachments and notes


@dataclass
class Vigil:
    """How far this process has looked for changes that raise no version. It is not stored."""

    begun: bool = False
    review_from: int = 0
    tags_due: float = 0.0  # by the monotonic clock
    listing_due: float = 0.0


def load_header(stored: bytes) -> Header:
    fields = unseal(stored)
    return Header(**fields | {"collections": [Collection(*each) for each in fields["collections"]]})


def dump_record(key: str, record: Record) -> tuple[Any, ...]:
    content = record.content
    if isinstance(content, Paper):
        fields = [getattr(content, name) for name in _FIELDS]
        return key, record.version, record.trashed, "paper", seal(fields)
    if isinstance(content, Note):
        return key, record.version, record.trashed, "note", seal(content.html)
    return key, record.version, record.trashed, "other", b""


def load_record(key: str, version: int, trashed: int, kind: str, stored: bytes) -> Record:
    content: Paper | Note | None = None
    if kind == "note":
        content = Note(key, unseal(stored), bool(trashed))
    elif kind == "paper":
        fields = dict(zip(_FIELDS, unseal(stored), strict=True))
        fields["creators"] = tuple(map(Creator._make, fields["creators"]))
        fields["tags"] = tuple(map(Tag._make, fields["tags"]))
        for name in ("collections", "related", "replaces"):
            fields[name] = tuple(fields[name])
        content = Paper(key, **fields)
    return Record(version, bool(trashed), content)
