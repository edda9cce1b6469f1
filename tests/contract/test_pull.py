"""Whatever the user does in Zotero, the next pull mirrors it."""

import pytest

from tests.contract.writer_contract import article
from zotero_isle.errors import IsleError
from zotero_isle.library.paper import Collection, Creator, Tag
from zotero_isle.store.cache import Cache
from zotero_isle.sync import pull_reader
from zotero_isle.sync.pull import pull
from zotero_isle.zotero.errors import EmptyLibraryError

FOLDER, INNER = "FFFFFFFF", "GGGGGGGG"


@pytest.fixture
def cache(tmp_path):
    with Cache(tmp_path / "cache") as cache:
        yield cache


@pytest.fixture
def again(backend, cache):
    def pull_again(watched=False, **options):
        watcher = backend.remote.item_versions if watched else None
        return pull(backend.remote, cache, watcher=watcher, **options)

    return pull_again


@pytest.fixture
def keys(user, again):
    """Three papers, pulled."""
    collections = [
        {"key": FOLDER, "name": "Thesis", "parentCollection": False},
        {"key": INNER, "name": "Chapter", "parentCollection": FOLDER},
    ]
    items = [
        article(title="One", tags=[{"tag": "spies"}], collections=[INNER]),
        article(title="Two", tags=[{"tag": "spies"}, {"tag": "auto", "type": 1}]),
        article(title="Three", tags=[{"tag": "codes"}]),
    ]
    keys = user.add(items, collections)
    assert {paper.key for paper in again().changed} == set(keys)
    return keys


def changed(pulled):
    return {paper.key for paper in pulled.changed}


def test_the_first_pull_mirrors_papers_and_collections(cache, keys, backend):
    paper = cache.papers[keys[0]]
    assert (paper.title, paper.creators) == ("One", (Creator("Zola", "Émile"),))
    assert (paper.tags, paper.collections) == ((Tag("spies"),), (INNER,))
    assert cache.collections == [Collection(FOLDER, "Thesis"), Collection(INNER, "Chapter", FOLDER)]
    assert (cache.name, cache.owner) == ("My Library", "4242")


def test_a_second_pull_finds_nothing(again, keys):
    assert not again()


def test_a_library_of_many_requests(user, again, cache):
    collections = [{"key": f"CCCCC{n + 222:o}".replace("0", "8").replace("1", "9"), "name": str(n)}
                   for n in range(105)]  # fmt: skip
    keys = user.add([article() for _ in range(120)], collections)
    steps = []
    again(progress=lambda done, total: steps.append((done, total)))
    assert cache.papers.keys() == set(keys)
    assert len(cache.collections) == 105
    assert steps == [(50, 120), (100, 120), (120, 120)]


def test_a_type_with_its_own_field_names(user, again, cache):
    judge = [{"creatorType": "author", "name": "Supreme Court"}]
    fields = {
        "caseName": "<i>Roe</i> v. Wade",
        "dateDecided": "22 January 1973",
        "reporter": "U.S.",
    }
    (key,) = user.add([{"itemType": "case", "creators": judge, **fields}])
    again()
    paper = cache.papers[key]
    assert (paper.title, paper.year, paper.venue) == ("Roe v. Wade", 1973, "U.S.")
    assert paper.creators == (Creator("Supreme Court"),)


def test_only_papers_and_our_kind_of_note_are_kept(user, again, cache, keys):
    diary, ours, _, _ = user.add(
        [
            {"itemType": "note", "note": "<p>Dear diary</p>"},
            {"itemType": "note", "note": "<pre>⠁⠂</pre>"},
            {"itemType": "note", "note": "<pre>⠁⠂</pre>", "parentItem": keys[0]},
            {"itemType": "attachment", "linkMode": "linked_url", "url": "https://example.org"},
        ]
    )
    assert set(again().notes) == {diary, ours}
    assert cache.papers.keys() == set(keys)
    assert (cache.notes[diary].html, cache.notes[ours].html) == ("", "<pre>⠁⠂</pre>")
    user.trash(ours)
    assert again().notes == [ours]
    assert cache.notes[ours].trashed
    user.erase(ours)
    assert again().notes == [ours]
    assert ours not in cache.notes


def test_a_long_read_from_the_desktop_takes_larger_steps(user, backend, again, monkeypatch):
    monkeypatch.setattr(pull_reader, "FEWEST_STEPS", 1)
    keys, steps = user.add([article() for _ in range(310)]), []
    assert changed(again(progress=lambda done, _: steps.append(done))) == set(keys)
    assert steps[0] == (50 if backend.remote.source.web else 300)


def test_an_edit(user, again, keys):
    user.edit(keys[1], title="Deux")
    assert [paper.title for paper in again().changed] == ["Deux"]


def test_an_edit_that_the_add_on_reports(user, again, keys):
    user.edit(keys[1], title="Deux")
    assert changed(again(hints=[keys[1], "ZZZZZZZZ"], watched=True)) == {keys[1]}


def test_an_edit_while_we_were_not_running(user, backend, cache, keys, tmp_path):
    cache.close()
    user.edit(keys[2], collections=[FOLDER])
    user.rename_tag("spies", "agents")
    with Cache(tmp_path / "cache") as reopened:
        pulled = pull(backend.remote, reopened, watcher=backend.remote.item_versions)
    assert changed(pulled) == set(keys)


@pytest.mark.parametrize("watched", [False, True])
def test_trash_restore_and_erase(user, again, cache, keys, watched):
    user.trash(keys[0])
    assert again(watched=watched).removed == [keys[0]]
    assert cache.trash[keys[0]].title == "One"
    user.restore(keys[0])
    assert changed(again(watched=watched)) == {keys[0]}
    assert not cache.trash
    user.erase(keys[0])
    assert again(watched=watched).removed == [keys[0]]
    assert keys[0] not in cache.records


def test_a_merge_and_its_reversal(user, again, cache, keys):
    user.merge(keys[2], keys[0])
    assert again().removed == [keys[0]]
    assert cache.papers[keys[2]].replaces == (keys[0],)
    assert cache.papers[keys[2]].tags == (Tag("codes"), Tag("spies"))
    user.restore(keys[0])
    again()
    assert keys[0] in cache.papers
    assert cache.papers[keys[2]].replaces == ()


@pytest.mark.parametrize("new", ["agents", "codes", "Spies"])
def test_a_renamed_tag(user, again, cache, keys, new):
    user.trash(keys[1])
    again()
    user.rename_tag("spies", new)
    assert changed(again()) == {keys[0]}
    assert cache.papers[keys[0]].tags == (Tag(new),)
    assert Tag(new) in cache.trash[keys[1]].tags


def test_a_tag_renamed_to_a_name_that_was_just_freed(user, again, cache, keys):
    user.rename_tag("spies", "agents")
    user.rename_tag("codes", "spies")
    assert changed(again()) == set(keys)
    assert [cache.papers[key].tags[0].name for key in keys] == ["agents", "agents", "spies"]


def test_automatic_tags_deleted_at_once(user, again, cache, keys):
    user.delete_automatic_tags()
    assert changed(again()) == {keys[1]}
    assert cache.papers[keys[1]].tags == (Tag("spies"),)


def test_a_collection_renamed_trashed_restored_and_erased(user, again, cache, keys):
    user.edit_collection(FOLDER, name="Book")
    assert again().collections_changed
    assert cache.collections[0].name == "Book"
    user.edit_collection(INNER, deleted=True)
    assert [paper.collections for paper in again().changed] == [()]
    user.edit_collection(INNER, deleted=False)
    assert [paper.collections for paper in again().changed] == [(INNER,)]
    user.erase_collection(FOLDER)
    assert [paper.collections for paper in again().changed] == [()]
    assert cache.collections == []


@pytest.mark.parametrize("action", ["trash", "erase"])
def test_a_suddenly_empty_library_stops_the_pull(user, again, cache, keys, action):
    user.add([{"itemType": "note", "note": "<pre>⠁⠂</pre>"}])
    again()
    for key in keys:
        getattr(user, action)(key)
    for _ in range(2):
        with pytest.raises(EmptyLibraryError):
            again()
    assert cache.papers.keys() == set(keys)
    assert set(again(accept=True).removed) == set(keys)
    assert not again()


def test_a_saved_search(user, backend, keys):
    search = user.add_search("With a T", "T")
    assert backend.remote.searches() == {search: "With a T"}
    if backend.remote.source.web:
        with pytest.raises(IsleError, match="without --web"):
            backend.remote.search_members(search)
    else:
        assert set(backend.remote.search_members(search)) == set(keys[1:])
