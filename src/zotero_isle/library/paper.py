"""The one record type."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Creator(NamedTuple):
    family: str  # or the whole name of an institution
    given: str = ""


class Tag(NamedTuple):
    name: str
    automatic: bool = False


class Collection(NamedTuple):
    key: str
    name: str
    parent: str | None = None


def with_subcollections(key: str, collections: Sequence[Collection]) -> set[str]:
    family, size = {key}, 0
    while size < (size := len(family)):
        family |= {each.key for each in collections if each.parent in family}
    return family


@dataclass(frozen=True, slots=True)
class Paper:
    """A bibliographic record of any item type, as plain text without markup."""

    key: str
    item_type: str = "document"
    title: str = ""
    abstract: str = ""
    creators: tuple[Creator, ...] = ()
    venue: str = ""
    year: int | None = None
    date_added: str = ""  # ISO 8601
    language: str = ""
    doi: str = ""
    tags: tuple[Tag, ...] = ()
    collections: tuple[str, ...] = ()  # keys
    related: tuple[str, ...] = ()  # keys of Related items
    replaces: tuple[str, ...] = ()  # keys of the duplicates that were merged into this one
