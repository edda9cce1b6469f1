import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from zotero_isle.library.paper import Collection, Creator, Paper, Tag
from zotero_isle.store.cache import FILE_NAME, Cache, CacheError
from zotero_isle.store.mirror import Header, Note, Record

PAPER = Paper(
    *(
        "P",
        "book",
        "Title",
        "Abstract",
        (Creator("李", "明"),),
        "Venue",
        1999,
        "2020",
        "zh",
        "10.1/x",
    ),
    *((Tag("t", automatic=True),), ("C",), ("R",), ("OLD",)),
)
RECORDS = {
    "P": Record(3, False, PAPER),
    "T": Record(4, True, Paper("T")),
    "N": Record(5, True, Note("N", "⠁", trashed=True)),
    "A": Record(6, False, None),
}
HEADER = Header("Name", "id", "7", "today", 9, collections=[Collection("C", "c")])


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "Bücher ?#% folder"
    with Cache(folder) as cache:
        cache.store(RECORDS, HEADER)
    return folder


def test_it_opens_as_it_was_left(folder):
    with Cache(folder) as cache:
        assert (cache.records, cache.header) == (RECORDS, HEADER)
        assert [list(view) for view in (cache.papers, cache.trash, cache.notes)] == [
            ["P"],
            ["T"],
            ["N"],
        ]
        assert not cache.take_changes()
    assert Cache.summary(folder) == ("Name", 1, "today")
    assert Cache.summary(folder / "nothing") is None


def test_a_reader_keeps_what_it_took(folder):
    with Cache(folder) as cache:
        taken = cache.papers
        cache.store({"P": None})
        assert (taken, cache.papers) == ({"P": PAPER}, {})


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"not a database" * 100,
        lambda content: content[:5000],
        lambda content: content.replace(b'"Title"', b'[Title"'),
        lambda content: content.replace(b'"Title"', b'"Tit1e"'),
        lambda content: content.replace(b'"owner"', b'"ownex"'),
        lambda content: content[:63] + b"\x63" + content[64:],  # a later format
    ],
)
def test_a_damaged_cache_starts_afresh(folder, damage):
    path = folder / FILE_NAME
    path.write_bytes(damage(path.read_bytes()))
    with Cache(folder) as cache:
        assert (cache.records, cache.header) == ({}, Header())
        cache.store(RECORDS, HEADER)
    assert Cache.summary(folder).papers == 1


def test_a_full_disk_changes_nothing_and_says_so(folder):
    with Cache(folder) as cache:
        cache._database.execute("PRAGMA max_page_count = 1")
        large = Record(9, False, replace(PAPER, abstract="x" * 100_000))
        with pytest.raises(CacheError, match="free some disk space"):
            cache.store({"T": None, "P": large}, Header())
        assert (cache.records, cache.header) == (RECORDS, HEADER)
    with closing(sqlite3.connect(folder / FILE_NAME)) as database:
        assert database.execute("SELECT count(*) FROM records").fetchone() == (4,)
