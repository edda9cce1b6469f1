"""Finding the changes for which the desktop raises no version."""

import time
from collections import Counter
from dataclasses import replace

from zotero_isle.sync.pull_reader import Reader
from zotero_isle.zotero.operations import BATCH

REVIEW = 10 * BATCH  # items that each pull reads again, in turn
MANY_TAGS, TAG_REST_SECONDS = 1000, 120  # Zotero counts each tag with a query of its own


def review(reader: Reader, newest_first: list[str], watched: bool) -> None:
    """Before Zotero 10 only reading an item again shows that it was edited."""
    records, vigil = reader.cache.records, reader.cache.vigil
    keys = [key for key in newest_first if key in records and records[key].content]
    if not vigil.begun:
        reader.fetch(keys)
    elif not watched:
        unread = [key for key in keys if key not in reader.read]
        for start in range(0, len(unread), BATCH):
            if not reader.fetch(unread[start : start + BATCH]):
                break
        start = vigil.review_from if vigil.review_from < len(keys) else 0
        reader.fetch(sorted(keys)[start : start + REVIEW])
        vigil.review_from = start + REVIEW


def follow_renames(reader: Reader) -> None:
    """Read again the papers of any tag whose count in Zotero we cannot account for."""
    cache = reader.cache
    if time.monotonic() < cache.vigil.tags_due:
        return
    counts, known = reader.remote.tag_counts(), cache.header.unmirrored_tags
    while True:
        papers = [*cache.papers.values(), *cache.trash.values()]
        surplus = Counter(counts)
        surplus.subtract(Counter(tag.name for paper in papers for tag in paper.tags))
        odd = {name for name, count in surplus.items() if count != known.get(name, 0)}
        suspects = (each.key for each in papers if any(tag.name in odd for tag in each.tags))
        if not odd or not reader.fetch(suspects):
            break
    cache.store({}, replace(cache.header, unmirrored_tags=dict(+surplus)))
    if len(counts) > MANY_TAGS:
        cache.vigil.tags_due = time.monotonic() + TAG_REST_SECONDS
