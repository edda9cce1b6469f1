"""What every part of an open library works from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from zotero_isle.errors import IsleError
from zotero_isle.library.paper import Collection, Paper
from zotero_isle.store.cache import Cache
from zotero_isle.store.mirror import Note
from zotero_isle.store.stores import Stores
from zotero_isle.sync.installation import Installation
from zotero_isle.sync.settings import Settings, read_settings
from zotero_isle.zotero.source import Source


class NotWritable(IsleError):
    code = "not-writable"


class View(NamedTuple):
    """The library as one pull left it. The next pull, on whatever thread, does not change it."""

    papers: Mapping[str, Paper]
    trash: Mapping[str, Paper]
    notes: Mapping[str, Note]
    collections: Sequence[Collection]
    owner: str

    @classmethod
    def of(cls, cache: Cache) -> "View":
        return cls(cache.papers, cache.trash, cache.notes, cache.collections, cache.owner)

    def find(self, key: str) -> Paper | None:
        return self.papers.get(key) or self.trash.get(key)

    def name_of(self, collection: str) -> str | None:
        return next((each.name for each in self.collections if each.key == collection), None)


@dataclass
class Context:
    source: Source
    stores: Stores
    installation: Installation
    view: View

    @property
    def settings(self) -> Settings:
        return read_settings(self.stores)

    @property
    def unwritable(self) -> IsleError | None:
        if self.source.file:
            return NotWritable("A library file is never written to: leave out --file to tag.")
        if self.source.group and not self.settings.group_writes:
            return NotWritable(
                "A group is mapped without writing to it: switch on its writes in the settings."
            )
        return None

    def is_ours(self, owner: str) -> bool:
        """Whether a user is our user. A personal library has no other."""
        return not self.source.group or owner == self.view.owner
