"""Bringing the mirror up to date with its library."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from zotero_isle.library.files import read_library, stamp_of
from zotero_isle.library.paper import Paper
from zotero_isle.store.cache import Cache, Pulled
from zotero_isle.store.mirror import Record
from zotero_isle.sync.pull_reader import Progress, Reader
from zotero_isle.sync.pull_zotero import Watcher, ZoteroPull, refuse_to_wipe

if TYPE_CHECKING:
    from zotero_isle.zotero.remote import Remote

__all__ = ["Pulled", "Watcher", "pull"]


def pull(
    remote: "Remote | Path",
    cache: Cache,
    progress: Progress | None = None,
    hints: Iterable[str] = (),
    *,
    identity: str | None = None,
    accept: bool = False,
    watcher: Watcher | None = None,
) -> Pulled:
    """Pull, and say what has changed since the last pull that finished.

    `hints` are keys that are known to have changed, and with a `watcher` the add-on reports all
    such keys. `identity` is that of the library which the map was made from. With `accept`, the
    user has confirmed that the library is meant to be empty, or another one.
    """
    if isinstance(remote, Path):
        _pull_file(remote, cache, accept)
    else:
        ZoteroPull(Reader(remote, cache, progress), accept, watcher).run(
            hints, identity or cache.identity
        )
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
    papers = _with_former_keys(library.papers, cache.papers)
    records = {paper.key: Record(0, False, paper) for paper in papers}
    if not accept:
        keys = {key for paper in papers for key in (paper.key, *paper.replaces)}
        refuse_to_wipe(cache, keys, trashed=(), identified=False)
    header = replace(
        cache.header, name=library.name, collections=library.collections, file_stamp=stamp
    )
    cache.store(dict.fromkeys(cache.records.keys() - records.keys()) | records, header)


def _with_former_keys(papers: list[Paper], before: dict[str, Paper]) -> list[Paper]:
    """Exporters make citation keys anew. A work under a new key replaces itself, as in a merge."""
    present = {paper.key for paper in papers}
    vanished = {
        mark: paper
        for paper in before.values()
        if paper.key not in present
        for mark in _marks(paper)
    }
    followed = []
    for paper in papers:
        if earlier := before.get(paper.key):
            former = earlier.replaces
        else:
            matches = [vanished.pop(mark) for mark in _marks(paper) if mark in vanished]
            former = (matches[0].key, *matches[0].replaces) if matches else ()
        former = tuple(key for key in former if key not in present)
        followed.append(replace(paper, replaces=paper.replaces or former) if former else paper)
    return followed


def _marks(paper: Paper) -> list[object]:
    """What identifies a work, whatever its key."""
    title = "".join(filter(str.isalnum, paper.title.casefold()))
    return [mark for mark in (paper.doi.lower(), title and (title, paper.year)) if mark]
