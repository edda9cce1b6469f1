"""What a pull costs, and how it fares when things happen in the middle of it."""

import pytest

from tests.double import MODES
from tests.double.messages import Response
from tests.libraries import field_items
from zotero_isle.errors import IsleError
from zotero_isle.library.zotero_json import read_papers
from zotero_isle.sync import pull_unversioned, pull_zotero
from zotero_isle.sync.pull import pull
from zotero_isle.zotero.errors import BusyError, EmptyLibraryError, OtherDatabaseError


def mirrored(double, cache):
    return cache.papers == {p.key: p for p in read_papers(double.library.items.values())}


def keys_asked(double):
    by_key = [request.query.get("itemKey", "") for request in double.requests]
    return [key for keys in by_key if keys for key in keys.split(",")]


@pytest.mark.parametrize(("mode", "requests"), [("web", 1), ("local10", 3), ("local9", 5)])
def test_with_nothing_changed_no_item_is_read(serve, cache, mode, requests):
    double, remote = serve(mode, 60)
    pull(remote, cache)
    double.requests.clear()
    assert not pull(remote, cache, watcher=remote.item_versions)
    assert (len(double.requests), keys_asked(double)) == (requests, [])


@pytest.mark.parametrize("mode", ["web", "local10"])
def test_only_what_changed_is_read(serve, cache, mode):
    double, remote = serve(mode, 60)
    keys = list(double.library.items)
    double.library.add_tag(keys[9], "shared")
    double.library.add([{"itemType": "note", "parentItem": keys[9], "tags": [{"tag": "shared"}]}])
    pull(remote, cache)
    for key in keys[:2]:
        double.library.add_tag(key, "shared")
    double.requests.clear()
    pull(remote, cache)
    assert sorted(keys_asked(double)) == sorted(keys[:2])


@pytest.mark.parametrize("mode", ["web", "local10"])
def test_an_interrupted_pull_resumes_and_reports_everything(serve, cache, mode):
    double, remote = serve(mode, 160)
    with pytest.raises(IsleError):
        pull(remote, cache, lambda done, total: done == 100 and double.stop())
    double.start()
    double.requests.clear()
    assert len(pull(remote, cache).changed) == 160
    assert len(keys_asked(double)) == 60


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("action", ["trash", "erase", "edit", "rename", "add"])
def test_a_change_at_any_moment_of_a_pull_is_found_by_the_next(serve, cache, mode, action):
    double, remote = serve(mode, 16)
    library = double.library
    for moment, key in enumerate(list(library.items)[:7], 1):
        library.add_tag(key, f"tag {moment}")
        act = {
            "edit": lambda key=key: library.edit(key, title="Edited"),
            "rename": lambda n=moment: library.rename_tag(f"tag {n}", f"renamed {n}"),
            "add": lambda n=moment: library.add(field_items("banking", 1, seed=n)),
        }.get(action, lambda key=key: getattr(library, action)(key))
        double.faults.before(moment, act)
        pull(remote, cache)
        double.faults.clear()
        pull(remote, cache)
        assert mirrored(double, cache)


def test_collections_that_shift_between_pages_are_read_again(serve, cache):
    double, remote = serve("web")
    double.library.add(collections=[{"key": f"C{n}", "name": str(n)} for n in range(150)])
    double.faults.before(5, lambda: double.library.erase_collection("C0"))
    pull(remote, cache)
    assert double.requests[4].query["start"] == "100"
    assert {each.key for each in cache.collections} == double.library.collections.keys()


def test_thousands_of_tags_are_not_counted_at_every_poll(serve, cache):
    double, remote = serve("local10")
    key = next(iter(double.library.items))
    double.library.edit(key, tags=[{"tag": str(n)} for n in range(1001)])
    pull(remote, cache)
    double.library.rename_tag("7", "seven")
    assert not pull(remote, cache)
    cache.vigil.tags_due = 0
    assert pull(remote, cache)


@pytest.mark.parametrize("mode", ["local10", "local9"])
class TestALargeLibraryWithTheAddOn:
    @pytest.fixture
    def pulled(self, serve, cache, monkeypatch, mode):
        monkeypatch.setattr(pull_zotero, "LARGE_LIBRARY", 4)
        monkeypatch.setattr(pull_zotero, "MANY_CHANGES", 4)
        double, remote = serve(mode, 8)
        pull(remote, cache, watcher=remote.item_versions)
        double.requests.clear()
        return double, lambda *hints: pull(remote, cache, hints=hints, watcher=remote.item_versions)

    def test_it_is_not_listed_for_a_few_changes(self, pulled, cache):
        double, again = pulled
        library = double.library
        edited, erased, trashed, *_ = library.items
        library.edit(edited, title="Edited")
        library.erase(erased)
        library.trash(trashed)
        (new,) = library.add([{"itemType": "book", "collections": ["C"]}], [{"key": "C"}])
        again(edited, erased, new)
        assert mirrored(double, cache)
        assert not [
            r for r in double.requests if r.path.endswith("items/top") and "format" in r.query
        ]

    @pytest.mark.parametrize("occasion", ["time", "failure"])
    def test_an_unreported_item_is_found_in_the_end(self, pulled, cache, occasion):
        double, again = pulled
        (new,) = double.library.add(field_items("banking", 1))
        assert not again()
        if occasion == "time":
            cache.vigil.listing_due = 0
        else:
            double.faults.at(1, "503", times=4)
            with pytest.raises(BusyError):
                again(new)
        assert [paper.key for paper in again().changed] == [new]

    def test_it_is_still_not_wiped(self, pulled):
        double, again = pulled
        for key in double.library.items:
            double.library.trash(key)
        with pytest.raises(EmptyLibraryError):
            again()


def test_a_hint_outlives_a_failed_pull(serve, cache):
    double, remote = serve("local9")
    pull(remote, cache)
    key = next(iter(cache.papers))
    double.library.edit(key, title="Edited")
    double.stop()
    with pytest.raises(IsleError):
        pull(remote, cache, hints=[key], watcher=remote.item_versions)
    double.start()
    assert [paper.title for paper in pull(remote, cache, watcher=remote.item_versions).changed] == [
        "Edited"
    ]


def test_zotero_9_shows_edits_at_once_and_silent_ones_in_turn(serve, cache, monkeypatch):
    monkeypatch.setattr(pull_unversioned, "REVIEW", 50)
    double, remote = serve("local9", 200)
    library = double.library
    library.add(collections=[{"key": "C", "name": "c"}])
    pull(remote, cache)
    edited, filed = list(library.items)[:2]
    library.edit(edited, title="Edited")
    library.edit(filed, collections=["C"])
    double.requests.clear()
    assert edited in [paper.key for paper in pull(remote, cache).changed]
    assert len(keys_asked(double)) <= 150
    for _ in range(3):
        pull(remote, cache)
    assert mirrored(double, cache)


@pytest.mark.parametrize("mode", ["local10", "local9"])
def test_another_database_stops_the_pull_until_it_is_accepted(serve, cache, mode):
    double, remote = serve(mode)
    pull(remote, cache)
    before = cache.papers
    double.swap_database(field_items("banking", 2))
    with pytest.raises(OtherDatabaseError):
        pull(remote, cache)
    assert cache.papers == before
    assert set(pull(remote, cache, accept=True).removed) == before.keys()
    assert mirrored(double, cache)
    assert not pull(remote, cache)


def test_another_database_is_noticed_when_the_cache_was_lost(serve, cache):
    _, remote = serve("local10")
    with pytest.raises(OtherDatabaseError):
        pull(remote, cache, identity="the one that the sidecar knows")


def test_a_library_that_is_replaced_paper_by_paper_is_the_same_library(serve, cache):
    double, remote = serve("local10")
    pull(remote, cache)
    for key in cache.papers:
        double.library.erase(key)
    double.library.add(field_items("banking", 1))
    assert len(pull(remote, cache).removed) == 3


def test_an_upgrade_to_zotero_10_or_a_restored_backup_is_read_again(serve, cache):
    double, remote = serve("local9")
    library = double.library
    library.sync()
    pull(remote, cache)
    key = next(iter(library.items))
    double.mode, library.items[key]["title"], library.version["local10"] = "local10", "Upgraded", 9
    assert [paper.title for paper in pull(remote, cache).changed] == ["Upgraded"]
    library.items[key]["title"], library.version["local10"] = "Restored", 5
    assert [paper.title for paper in pull(remote, cache).changed] == ["Restored"]


def test_a_replica_that_lags_is_not_believed(serve, cache):
    double, remote = serve("web")
    double.library.bump()
    pull(remote, cache)
    double.faults.at(1, lambda _: Response(200, {}, {"Last-Modified-Version": 1}), times=None)
    with pytest.raises(BusyError):
        pull(remote, cache)


def test_half_an_emoji_does_not_stop_the_pull(serve, cache):
    double, remote = serve("local10")
    (key,) = double.library.add(
        [{"itemType": "book", "title": "Cut \ud83d", "tags": [{"tag": "é"}]}]
    )
    pull(remote, cache)
    assert (cache.papers[key].title, cache.papers[key].tags[0].name) == ("Cut ?", "é")
