"""Bringing the mirror up to date with its library."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from zotero_isle.library.files import read_library, stamp_of
from zotero_isle.store.cache import Cache, Pulled
from zotero_isle.store.mirror import Record
from zotero_isle.sync.pull_zotero import ZoteroPull, refuse_to_wipe

if TYPE_CHECKING:
    from zotero_isle.zotero.remote import Remote

__all__ = ["Pulled", "pull"]


def pull(
    remote: "Remote | Path",
    cache: Cache,
    progress: Callable[[int, int], None] | None = None,
    hints: Iterable[str] = (),
    *,
    identity: str | None = None,
    accept: bool = False,
    watched: bool = False,
) -> Pulled:
    """Pull, and say what has changed since the last pull that finished.

    `hints` are keys that are known to have changed, and `watched` says that the add-on reports all
    such keys. `identity` is that of the library which the map was made from. With `accept`, the
    user has confirmed that the library is meant to be empty, or another one.
    """
    if isinstance(remote, Path):
        _pull_file(remote, cache, accept)
    else:
        ZoteroPull(remote, cache, progress, accept, watched).run(hints, identity or cache.identity)
    pulled = cache.take_changes()
    if pulled or not cache.header.pulled_at:
        now = datetime.now(UTC).isoformat(timespec="seconds")
        cache.store({}, replace(cache.header, pulled_at=now))
    return pulled


def _pull_file(path: Path, cache: Cache, accept: bool) -> None:
    stamp = stamp_of(path)
    if stamp == cache.header.file_stamp:
        return
    library = read_library(path)
    records = {paper.key: Record(0, False, paper) for paper in library.papers}
    if not accept:
        refuse_to_wipe(cache, records, trashed=(), identified=False)
    header = replace(
        cache.header, name=library.name, collections=library.collections, file_stamp=stamp
    )
    cache.store(dict.fromkeys(cache.records.keys() - records.keys()) | records, header)
