"""One pull from Zotero.

Zotero's list of keys and versions is compared with the mirror's, and what differs is read by key.
Each batch is saved, so an interrupted pull resumes, and no edit can shift a page under us. The
desktop also changes without raising a version: its trash and its tags are checked separately.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from zotero_isle.library.paper import Paper
from zotero_isle.library.zotero_json import is_paper, is_trashed, read_collections, read_paper
from zotero_isle.store.cache import Cache
from zotero_isle.store.mirror import UNREAD, Note, Record
from zotero_isle.zotero.errors import EmptyLibraryError, OtherDatabaseError
from zotero_isle.zotero.operations import BATCH

if TYPE_CHECKING:
    from zotero_isle.zotero.remote import Remote

_SAVE_EVERY = 4 * BATCH
_REVIEW = 10 * BATCH  # items of Zotero 9 that each pull reads again, in turn
_MAY_BE_OURS = re.compile("[\u2800-\u28ff]|zotero-isle")  # the payload's alphabet, or our name


def refuse_to_wipe(
    cache: Cache, listed: Collection[str], trashed: Collection[str], identified: bool
) -> None:
    """Stop if none of the papers that we know is left."""
    if not cache.papers or any(key in listed and key not in trashed for key in cache.papers):
        return
    if all(key in trashed or (key in cache.records and key not in cache.trash) for key in listed):
        raise EmptyLibraryError
    if not identified and not any(key in listed for key in cache.records):
        raise OtherDatabaseError


class ZoteroPull:
    def __init__(
        self,
        remote: "Remote",
        cache: Cache,
        progress: Callable[[int, int], None] | None,
        accept: bool,
        watched: bool,
    ) -> None:
        self._remote, self._cache, self._progress = remote, cache, progress
        self._accept, self._watched = accept, watched
        self._desktop = not remote.source.web
        self._trashed: set[str] = set()
        self._read: set[str] = set()

    def run(self, hints: Iterable[str], identity: str) -> None:
        remote, cache = self._remote, self._cache
        self._distrust(hints)
        info = remote.describe()
        if identity and info.identity and identity != info.identity and not self._accept:
            raise OtherDatabaseError
        remote.bind(info)
        collection_versions, version = remote.collection_versions()
        before = cache.header
        if self._desktop or version != before.version:
            self._trashed = remote.trashed_keys()
        # Another database, an upgrade or a restored backup: the versions we hold mean nothing.
        anew = info.identity != before.identity or version < before.version
        header = replace(
            before,
            name=info.name,
            identity=info.identity,
            owner=info.owner,
            shows_notes=info.shows_notes,
        )
        if header != before or version != before.version or self._may_differ():
            listed = remote.item_versions()
            if not self._accept:
                refuse_to_wipe(cache, listed, self._trashed, identified=info.versioned and not anew)
            if anew or not info.versioned or collection_versions != before.collection_versions:
                collections = sorted(read_collections(remote.collections()))
                header = replace(
                    header, collections=collections, collection_versions=collection_versions
                )
            self._distrust(cache.records if anew else ())
            cache.store({}, replace(header, version=UNREAD))
            self._mirror(listed)
            if not info.versioned:
                self._review(list(listed))
        if self._desktop and not (self._watched and cache.checked):
            self._follow_renames()
        # As of our first request: whatever was edited since has a higher one.
        cache.store({}, replace(cache.header, version=version))
        cache.checked = True

    def _distrust(self, keys: Iterable[str]) -> None:
        """Mark items on disk as unread, so that they are read even if this pull fails."""
        records = self._cache.records
        unread = {key: records[key]._replace(version=UNREAD) for key in keys if key in records}
        self._cache.store(unread)

    def _may_differ(self) -> bool:
        records = self._cache.records
        return not self._remote.info.versioned or (
            any(record.version == UNREAD for record in records.values())
            or (
                self._desktop
                and self._trashed != {key for key, record in records.items() if record.trashed}
            )
        )

    def _mirror(self, listed: dict[str, int]) -> None:
        cache = self._cache
        hidden = () if cache.header.shows_notes else cache.notes
        erased = [key for key in cache.records if key not in listed and key not in hidden]
        self._fetch([key for key, version in listed.items() if self._outdated(key, version)])
        cache.store(dict.fromkeys(erased))

    def _outdated(self, key: str, version: int) -> bool:
        record = self._cache.records.get(key)
        if record is None or record.version != version:
            return True
        return self._desktop and record.trashed != (key in self._trashed)

    def _review(self, newest_first: list[str]) -> None:
        """Before Zotero 10 an edit raises no version, so only reading again finds it."""
        cache = self._cache
        if not cache.checked:
            self._fetch(newest_first)
        elif not self._watched:
            for start in range(0, len(newest_first), BATCH):
                recent = [
                    key for key in newest_first[start : start + BATCH] if key not in self._read
                ]
                if recent and not self._fetch(recent):
                    break
            start = cache.review_from if cache.review_from < len(newest_first) else 0
            self._fetch(sorted(newest_first)[start : start + _REVIEW])
            cache.review_from = start + _REVIEW

    def _follow_renames(self) -> None:
        """Read again the papers of any tag whose count in Zotero we cannot account for."""
        cache = self._cache
        counts, known = self._remote.tag_counts(), cache.header.unmirrored_tags
        while True:
            papers = [*cache.papers.values(), *cache.trash.values()]
            surplus = Counter(counts)
            surplus.subtract(Counter(tag.name for paper in papers for tag in paper.tags))
            odd = {name for name, count in surplus.items() if count != max(known.get(name, 0), 0)}
            if not odd or not self._fetch([each.key for each in papers if _has_any(each, odd)]):
                break
        unmirrored = {name: count for name, count in surplus.items() if count}
        cache.store({}, replace(cache.header, unmirrored_tags=unmirrored))

    def _fetch(self, keys: Sequence[str]) -> bool:
        """Read those that this pull has not read yet. Returns whether any had changed."""
        keys = [key for key in keys if key not in self._read]
        self._read.update(keys)
        changed = False
        records: dict[str, Record | None] = {}
        try:
            for start in range(0, len(keys), BATCH):
                batch = keys[start : start + BATCH]
                items = self._remote.items(batch, self._trashed)
                for key in batch:
                    records[key] = _record(items[key]) if key in items else None
                    changed = changed or records[key] != self._cache.records.get(key)
                if len(records) >= max(_SAVE_EVERY, len(self._cache.records) // 20):
                    self._cache.store(records)
                    records = {}
                if self._progress:
                    self._progress(start + len(batch), len(keys))
        finally:
            self._cache.store(records)
        return changed


def _has_any(paper: Paper, names: set[str]) -> bool:
    return any(tag.name in names for tag in paper.tags)


def _record(item: dict[str, Any]) -> Record:
    content: Paper | Note | None = None
    if is_paper(item):
        content = read_paper(item)
    elif item["data"]["itemType"] == "note":
        html = item["data"].get("note", "")
        content = Note(item["key"], html if _MAY_BE_OURS.search(html) else "", is_trashed(item))
    return Record(item["version"], is_trashed(item), content)
