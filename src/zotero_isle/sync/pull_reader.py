"""Reading items by key into the mirror."""

import re
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from zotero_isle.library.paper import Paper
from zotero_isle.library.zotero_json import is_paper, is_trashed, read_paper
from zotero_isle.store.cache import Cache
from zotero_isle.store.mirror import Note, Record
from zotero_isle.zotero.operations import BATCH

if TYPE_CHECKING:
    from zotero_isle.zotero.remote import Remote

Progress = Callable[[int, int], None]

FEWEST_STEPS = 20  # of a progress bar
_MOST_ON_DESKTOP = 300  # which hold its thread for about 30 ms
_SAVE_EVERY = 4 * BATCH
_MAY_BE_OURS = re.compile("[\u2800-\u28ff]|zotero-isle")  # the payload's alphabet, or our name


class Reader:
    """Serves one pull, and reads no item twice. What it has read is saved even if it then fails."""

    def __init__(self, remote: "Remote", cache: Cache, progress: Progress | None) -> None:
        self.remote, self.cache, self._progress = remote, cache, progress
        self.trashed: set[str] = set()
        self.read: set[str] = set()

    def fetch(self, wanted: Iterable[str]) -> bool:
        """Returns whether any had changed."""
        cache, keys = self.cache, [key for key in wanted if key not in self.read]
        self.read.update(keys)
        changed = False
        records: dict[str, Record | None] = {}
        size = BATCH if self.remote.source.web else _desktop_batch(len(keys))
        try:
            for start in range(0, len(keys), size):
                batch = keys[start : start + size]
                items = self.remote.items(batch, self.trashed)
                for key in batch:
                    records[key] = _record(items[key]) if key in items else None
                    changed = changed or records[key] != cache.records.get(key)
                # Saving copies the mirror's dicts, so the larger they are the rarer it is.
                if len(records) >= max(_SAVE_EVERY, len(cache.records) // 20):
                    cache.store(records)
                    records = {}
                if self._progress:
                    self._progress(start + len(batch), len(keys))
        finally:
            cache.store(records)
        return changed


def _desktop_batch(wanted: int) -> int:
    """The desktop searches its whole library for each request, so a long read takes few."""
    return min(max(wanted // FEWEST_STEPS, BATCH), _MOST_ON_DESKTOP)


def _record(item: dict[str, Any]) -> Record:
    content: Paper | Note | None = None
    if is_paper(item):
        content = read_paper(item)
    elif item["data"]["itemType"] == "note":
        html = item["data"].get("note", "")
        content = Note(item["key"], html if _MAY_BE_OURS.search(html) else "", is_trashed(item))
    return Record(item["version"], is_trashed(item), content)
