"""One pull from Zotero.

Zotero's list of keys and versions is compared with the mirror's, and what differs is read by key.
So an interrupted pull resumes, and no edit can shift a page under us.
"""

import time
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace

from zotero_isle.library.zotero_json import read_collections
from zotero_isle.store.cache import Cache
from zotero_isle.store.mirror import UNREAD, Header
from zotero_isle.sync.pull_reader import Reader
from zotero_isle.sync.pull_unversioned import follow_renames, review
from zotero_isle.zotero.errors import EmptyLibraryError, OtherDatabaseError
from zotero_isle.zotero.operations import is_key

Watcher = Callable[[], dict[str, int]]  # the add-on's `item_versions`

# Listing a large library keeps Zotero's database busy. So while the add-on names what changes,
# we list such a library only now and then, or after many changes.
LARGE_LIBRARY, MANY_CHANGES, LISTING_REST_SECONDS = 5000, 1000, 15 * 60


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
    def __init__(self, reader: Reader, accept: bool, watcher: Watcher | None) -> None:
        self._reader, self._remote, self._cache = reader, reader.remote, reader.cache
        self._desktop = not reader.remote.source.web
        self._accept, self._watched = accept, watcher is not None and self._desktop
        self._list = watcher or reader.remote.item_versions

    def run(self, hints: Iterable[str], identity: str) -> None:
        remote, cache, vigil = self._remote, self._cache, self._cache.vigil
        # If this pull fails, the hints of new items are lost, and the next one has to list.
        listing_due, vigil.listing_due = vigil.listing_due, 0.0
        hinted = set(hints)
        self._distrust(hinted)
        info = remote.describe()
        if identity and info.identity and identity != info.identity and not self._accept:
            raise OtherDatabaseError
        remote.bind(info)
        before = cache.header
        collection_versions, version = remote.collection_versions()
        if self._desktop or version != before.version:
            self._reader.trashed = remote.trashed_keys()
        # Another database, an upgrade or a restored backup: the versions we hold mean nothing.
        anew = info.identity != before.identity or version < before.version
        header = replace(
            before,
            name=info.name,
            identity=info.identity,
            owner=info.owner,
            shows_notes=info.shows_notes,
        )
        suspects = self._suspects()
        stale = header != before or version != before.version or suspects or not info.versioned
        if anew or not info.versioned or collection_versions != before.collection_versions:
            collections = sorted(read_collections(remote.collections()))
            header = replace(
                header, collections=collections, collection_versions=collection_versions
            )
        resting = self._watched and not anew and time.monotonic() < listing_due
        if resting and len(hinted | suspects) <= MANY_CHANGES:
            cache.store({}, header)
            self._reader.fetch(suspects | set(filter(is_key, hinted)))
        elif stale:
            self._compare(header, anew)
            # As of our first request: whatever was edited since has a higher one.
            cache.store({}, replace(cache.header, version=version))
        if self._desktop and not (self._watched and vigil.begun):
            follow_renames(self._reader)
        if len(cache.papers) > LARGE_LIBRARY:
            vigil.listing_due = listing_due if resting else time.monotonic() + LISTING_REST_SECONDS
        vigil.begun = True

    def _distrust(self, keys: Iterable[str]) -> None:
        """Mark items on disk as unread, so that they are read even if this pull fails."""
        records = self._cache.records
        unread = {key: records[key]._replace(version=UNREAD) for key in keys if key in records}
        self._cache.store(unread)

    def _suspects(self) -> set[str]:
        """The unread, and those that the desktop has moved to or from its trash."""
        records = self._cache.records
        unread = {key for key, record in records.items() if record.version == UNREAD}
        if not self._desktop:
            return unread
        return unread | (self._reader.trashed ^ {k for k, each in records.items() if each.trashed})

    def _compare(self, header: Header, anew: bool) -> None:
        cache, reader, versioned = self._cache, self._reader, self._remote.info.versioned
        listed = self._list()
        if not self._accept:
            refuse_to_wipe(cache, listed, reader.trashed, identified=versioned and not anew)
        self._distrust(cache.records if anew else ())
        cache.store({}, replace(header, version=UNREAD))
        suspects, records = self._suspects(), cache.records
        hidden = () if header.shows_notes else cache.notes
        erased = [key for key in records if key not in listed and key not in hidden]
        reader.fetch(
            key
            for key, version in listed.items()
            if key in suspects or key not in records or records[key].version != version
        )
        cache.store(dict.fromkeys(erased))
        if not versioned:
            review(reader, list(listed), self._watched)
