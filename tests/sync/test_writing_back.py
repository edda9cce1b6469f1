from datetime import datetime, timedelta

import orjson
import pytest

from tests.libraries import field_items
from tests.sync.desk import both_routes, is_quiet, map_notes, tagged, users_part
from zotero_isle.errors import IsleError
from zotero_isle.sync.status import read_status
from zotero_isle.zotero.operations import ChangeTags, Outcome, SetNote
from zotero_isle.zotero.source import Source
from zotero_isle.zotero.writer import ApiWriter


def test_nothing_is_written_before_the_preview_is_confirmed(new_desk, double, library):
    desk = new_desk("new")
    plan = desk.sync().plan
    (question,) = desk.questions()
    assert plan.needs_consent and sorted(plan.tags.values()) == [10, 10, 10]
    assert question.details["tags"] == plan.tags and "keywords" in question.text
    assert desk.sync(yes=True, dry_run=True).plan.tags == plan.tags
    assert not double.written

    desk.reply("first-write", "yes")
    desk.restart().sync()
    assert set().union(*tagged(library).values()) == set(plan.tags)
    assert len(map_notes(library)) == 1 and not desk.questions()


def test_the_first_write_can_be_put_off_or_kept_to_the_note(new_desk, library):
    desk = new_desk("new")
    desk.sync()
    desk.reply("first-write", "no")
    assert desk.plan().needs_consent and not desk.questions()
    desk.sync()
    desk.reply("first-write", "note")
    desk.sync()
    assert len(map_notes(library)) == 1 and not tagged(library)


@both_routes
def test_only_our_tags_and_note_are_written(new_desk, library):
    before = library.dump()["items"]
    desk = new_desk("new")
    desk.sync(yes=True)
    assert users_part(library.items) == users_part(before)
    for key, item in before.items():
        assert library.item(key)["tags"] == [{"tag": desk.tag_of(key), "type": 1}]
        was, now = (datetime.fromisoformat(i["dateModified"]) for i in (item, library.item(key)))
        assert now - was == timedelta(seconds=1)


@both_routes
def test_a_second_sync_writes_nothing(laptop, double, spy):
    assert is_quiet(double, laptop, laptop.restart())
    laptop.place(spy, 3, 3)
    assert not is_quiet(double, laptop)
    assert is_quiet(double, laptop, laptop.restart())
    assert len(map_notes(double.library)) == 1


def test_an_edit_between_our_read_and_our_write_survives(new_desk, library, spy):
    desk = new_desk("new")
    desk.pull()
    desk.consent()
    plan = desk.plan()
    library.edit(spy, title="Corrected", tags=[{"tag": "to read"}])
    desk.apply(plan)
    assert library.item(spy)["title"] == "Corrected"
    assert library.tags(spy) == [desk.tag_of(spy), "to read"]


def test_an_import_is_tagged_at_once_and_the_note_waits(laptop, library, spy):
    before = dict(laptop.atlas().spots)
    (new,) = library.add(field_items("espionage", 1, seed=5))
    assert laptop.pull().added == [new]
    assert not laptop.plan(notes=False, editing=[new])
    (operation,) = laptop.plan(notes=False).operations
    assert (operation.key, operation.add[0].name) == (new, laptop.tag_of(spy))
    assert [type(each) for each in laptop.plan().operations] == [SetNote, ChangeTags]
    assert {key: laptop.spot(key) for key in before} == before


def test_a_write_may_stop_between_slices(new_desk, library):
    desk = new_desk("new")
    desk.pull()
    desk.consent()
    begun = desk.begin(desk.plan())
    assert desk.finish(begun, ApiWriter(desk.remote).apply(begun.operations[:6])).done == 6
    assert desk.needs_pull and not desk.plan()
    (new,) = library.add(field_items("espionage", 1, seed=5))
    desk.pull()
    assert desk.plan(notes=False).operations[0].key == new
    desk.sync()
    assert len(tagged(library)) == 31 and not desk.questions()
    assert [batch.count for batch in desk.history()] == [31]


def test_the_history_names_a_paper_that_was_tagged_alone(new_desk, library):
    desk, (item,) = new_desk("new"), field_items("espionage", 1, seed=5)
    desk.sync(yes=True)
    library.add([item])
    desk.sync()
    summaries = [batch.summary for batch in desk.history()]
    assert summaries == [f"Region tags on “{item['title']}”", "Region tags on 30 papers"]


def test_a_pull_that_overlaps_a_write_is_not_judged(new_desk, library):
    desk = new_desk("new")
    desk.pull()
    desk.consent()
    plan, early = desk.plan(), desk.fetch()
    desk.apply(plan)
    desk.absorb(early)
    assert desk.needs_pull and not desk.questions()
    assert not desk.sync().plan and len(tagged(library)) == 30


@pytest.mark.parametrize("double", ["local10"], indirect=True)
def test_an_item_that_the_api_would_damage_waits_for_the_add_on(new_desk, library, spy):
    library.edit(spy, extra="Volume: 12")
    desk = new_desk("new")
    assert desk.sync(yes=True).written.deferred == 1
    assert not desk.plan() and library.item(spy)["extra"] == "Volume: 12"
    desk.retry_deferred()
    assert [operation.key for operation in desk.plan().operations] == [spy]


@pytest.mark.parametrize("double", ["local9"], indirect=True)
def test_writes_that_raise_no_version_are_read_back(new_desk, library, spy):
    desk = new_desk("new")
    desk.pull(watcher=desk.remote.item_versions)
    desk.consent()
    begun = desk.begin(desk.plan())
    for each in begun.operations:  # as the add-on does
        if isinstance(each, SetNote):
            library.add([{"key": each.key, "itemType": "note", "note": each.html}])
        else:
            library.add_tag(each.key, each.add[0].name, automatic=True)
    desk.finish(begun, [Outcome.DONE] * len(begun.operations))
    desk.pull(watcher=desk.remote.item_versions)
    assert not desk.plan() and not desk.questions() and desk.spot(spy).review == ""


@both_routes
@pytest.mark.parametrize("lose", [False, True], ids=["with sidecar", "from the note"])
def test_clean_removes_what_is_ours_and_nothing_else(laptop, double, library, fields, spy, lose):
    laptop.rename(spy, "Spies")
    laptop.sync()
    library.add_tag(spy, "isle/my own")
    library.add([{"itemType": "note", "note": "<p>Try zotero-isle ⠓⠑⠇⠇⠕</p>"}])
    library.trash(fields["genetics"][0])
    before, (note,) = users_part(library.items), map_notes(library)
    if lose:
        laptop.lose_sidecar()
    laptop.pull()
    plan = laptop.requests.clean()
    assert plan.counts == {"notes": 1, "tags": 30, "autoApplied": 0}
    laptop.apply(plan)
    assert tagged(library) == {spy: {"isle/my own"}} and library.item(note)["deleted"]
    assert users_part(library.items) == before

    laptop.pull()
    assert not laptop.questions() and is_quiet(double, laptop)
    laptop.sync(yes=True)
    assert len(tagged(library)) == 29 and len(map_notes(library)) == 1


def test_a_file_is_mapped_and_never_written_to(new_desk, planted, tmp_path, spy, monkeypatch):
    path = tmp_path / "library.json"
    path.write_bytes(content := orjson.dumps(planted[0]))
    desk = new_desk("new", Source(file=path))
    assert not desk.sync(yes=True).plan and not desk.questions()
    desk.place(spy, 0.1 + 0.2, -1e300)
    positions = desk.atlas().positions()
    assert desk.restart().atlas().positions() == positions
    assert desk.placements() == {spy: (0.1 + 0.2, -1e300)} and path.read_bytes() == content
    with pytest.raises(IsleError, match="never written"):
        desk.requests.label([spy], "tag", "spies")

    monkeypatch.setenv("ZOTERO_ISLE_HOME", str(desk.home))
    status = read_status(desk.source)
    assert (status["papers"], status["placed"], status["drawn"]) == (30, 1, True)


def test_undo_and_redo_survive_a_restart(laptop, spy):
    before = laptop.atlas().positions()
    laptop.place(spy, 3, 3)
    laptop.restart().atlas().undo()
    laptop.save()
    assert laptop.restart().atlas().positions() == before
    laptop.atlas().redo()
    assert laptop.placements() == {spy: (3, 3)}
