"""The primitive changes that we make in Zotero, and the contract of whoever applies them.

Every operation can be repeated: the second time its outcome is `unchanged`. So after a crash or a
lost answer, apply the same operations again. The one exception is creating through the desktop's
API, which chooses the key itself: see `Remote.given_keys`.
"""

import hashlib
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, ClassVar, Protocol

from zotero_isle.library.paper import Tag

KEY_ALPHABET = "23456789ABCDEFGHIJKLMNPQRSTUVWXYZ"

# What zotero.org accepts. The desktop takes more, and then cannot sync.
MAX_NAME_LENGTH = 255
MAX_NOTE_LENGTH = 500_000
BATCH = 50  # objects in one write, or in one read by key


class Outcome(StrEnum):
    DONE = "done"
    UNCHANGED = "unchanged"  # it was so already
    STALE = "stale"  # the note is not as expected, or the item keeps changing: pull, plan again
    GONE = "gone"  # the item was erased, the note trashed, or a collection is missing
    DEFERRED = "deferred"  # this writer could damage the item, or it is being edited
    REFUSED = "refused"  # Zotero would not take or sync it: a tag or a note that is too long


@dataclass(frozen=True)
class ChangeTags:
    """Works on trashed items too. A name that is present keeps its type."""

    op: ClassVar = "changeTags"
    key: str
    add: tuple[Tag, ...] = ()
    remove: tuple[str, ...] = ()  # names, of either type


@dataclass(frozen=True)
class SetNote:
    """Write a standalone note. One that already has this text, markup aside, is `unchanged`."""

    op: ClassVar = "setNote"
    key: str
    html: str
    expected: str | None = None  # the `fingerprint` of the note as last read; None creates it


@dataclass(frozen=True)
class TrashNote:
    op: ClassVar = "trashNote"
    key: str
    expected: str | None = None  # as in SetNote; None trashes it whatever it says


@dataclass(frozen=True)
class CreateCollection:
    op: ClassVar = "createCollection"
    key: str
    name: str
    parent: str | None = None


@dataclass(frozen=True)
class ChangeCollections:
    op: ClassVar = "changeCollections"
    key: str  # of the item
    add: tuple[str, ...] = ()  # keys of collections
    remove: tuple[str, ...] = ()


@dataclass(frozen=True)
class Relate:
    """Make two items Related, in both directions."""

    op: ClassVar = "relate"
    key: str
    other: str


Operation = ChangeTags | SetNote | TrashNote | CreateCollection | ChangeCollections | Relate


class Writer(Protocol):
    def apply(self, operations: Sequence[Operation]) -> list[Outcome]:
        """Apply them in order, reading each item just before changing it.

        Raises IsleError if the library as a whole cannot be written. Some may be applied by then.
        """


def new_key() -> str:
    """A key of our choosing, which makes creating a note or a collection safe to repeat."""
    return "".join(secrets.choice(KEY_ALPHABET) for _ in range(8))


def is_key(text: str) -> bool:
    """Old libraries have keys with 0, 1 and O too."""
    return len(text) == 8 and text.isascii() and text.isalnum()


def fingerprint(html: str) -> str:
    """Identifies a note's HTML exactly as Zotero gave it."""
    return hashlib.sha256(html.encode()).hexdigest()


def to_json(operation: Operation) -> dict[str, Any]:
    fields = {name: _listed(value) for name, value in vars(operation).items()}
    if isinstance(operation, ChangeTags):
        fields["add"] = [tag._asdict() for tag in operation.add]
    return {"op": operation.op, **fields}


def from_json(fields: Mapping[str, Any]) -> Operation:
    kind = next(kind for kind in Operation.__args__ if kind.op == fields["op"])
    values = {name: value for name, value in fields.items() if name != "op"}
    if kind is ChangeTags:
        values["add"] = [Tag(**tag) for tag in values.get("add", ())]
    return kind(**{name: _tupled(value) for name, value in values.items()})


def _listed(value: object) -> object:
    return list(value) if isinstance(value, tuple) else value


def _tupled(value: object) -> object:
    return tuple(value) if isinstance(value, list) else value
