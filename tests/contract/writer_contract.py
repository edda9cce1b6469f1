"""What every writer does.

To hold a writer to it, subclass `WriterContract` beside two fixtures: `writer`, and `user`, which
acts in an empty library (the double's `Library`, or a `RealUser`).
"""

from datetime import datetime

import pytest

from zotero_isle.library.paper import Tag
from zotero_isle.library.zotero_json import read_paper
from zotero_isle.zotero.operations import (
    ChangeCollections,
    ChangeTags,
    CreateCollection,
    Relate,
    SetNote,
    TrashNote,
    fingerprint,
    new_key,
)

OURS = Tag("isle/Espionage", automatic=True)
MISSING = "ZZZZZZZZ"


def article(**fields):
    dates = {"dateAdded": "2020-02-02T02:02:02Z", "dateModified": "2021-03-03T03:03:03Z"}
    creators = [{"creatorType": "author", "firstName": "Émile", "lastName": "Zola"}]
    return {"itemType": "journalArticle", "title": "Spies", "creators": creators} | dates | fields


def untouchable(data):
    return {name: data[name] for name in data.keys() - {"tags", "version", "dateModified"}}


class WriterContract:
    @pytest.fixture
    def key(self, user):
        return user.add([article(tags=[{"tag": "mine"}])])[0]

    @pytest.fixture
    def given(self):
        """The key under which something is created."""
        return lambda key: key

    @pytest.fixture
    def note(self, user, writer, given):
        key = new_key()
        assert writer.apply([SetNote(key, "<p>The map.</p><pre>⠁⠂⠃</pre>")]) == ["done"]
        (created,) = user.dump()["items"]
        assert created == given(key)
        return created

    def test_tags_are_added_with_their_type_and_removed(self, user, writer, key):
        assert writer.apply([ChangeTags(key, (OURS, Tag("accepted")))]) == ["done"]
        assert read_paper(user.item(key)).tags == (Tag("accepted"), OURS, Tag("mine"))
        assert writer.apply([ChangeTags(key, remove=(OURS.name, "accepted"))]) == ["done"]
        assert user.tags(key) == ["mine"]

    def test_a_repeated_operation_changes_nothing(self, user, writer, key):
        operation = ChangeTags(key, (OURS,), ("absent",))
        writer.apply([operation])
        before = user.item(key)
        assert writer.apply([operation]) == ["unchanged"]
        assert user.item(key) == before

    def test_a_manual_tag_does_not_become_automatic(self, user, writer, key):
        assert writer.apply([ChangeTags(key, (Tag("mine", automatic=True),))]) == ["unchanged"]
        assert read_paper(user.item(key)).tags == (Tag("mine"),)

    def test_tags_differ_by_case_but_not_by_composition(self, user, writer, key):
        user.add_tag(key, "caf\u00e9")
        assert writer.apply([ChangeTags(key, (Tag("cafe\u0301"),))]) == ["unchanged"]
        assert writer.apply([ChangeTags(key, (Tag("Mine"),))]) == ["done"]
        assert user.tags(key) == ["Mine", "caf\u00e9", "mine"]

    def test_everything_else_survives_and_the_date_barely_moves(self, user, writer):
        (key,) = user.add(
            [article(extra="arXiv: 2101.00001\nVolume: 8\nCourt: none\nread twice", volume="7")]
        )
        before = user.item(key)
        assert writer.apply([ChangeTags(key, (OURS,))]) == ["done"]
        after = user.item(key)
        assert untouchable(after) == untouchable(before)
        dates = [datetime.fromisoformat(each["dateModified"]) for each in (before, after)]
        assert (dates[1] - dates[0]).total_seconds() in (0, 1)

    @pytest.mark.parametrize("extra", ["Number: 12", "type: dataset", "seen\n{:number: 12}"])
    def test_extra_lines_that_name_a_field_survive(self, user, writer, extra):
        (key,) = user.add([article(itemType="report")])
        user.edit(key, extra=extra)
        before = user.item(key)
        (outcome,) = writer.apply([ChangeTags(key, (OURS,))])
        assert untouchable(user.item(key)) == untouchable(before)
        assert (outcome, user.tags(key)) in [("done", [OURS.name]), ("deferred", [])]

    def test_a_trashed_item_loses_our_tag_and_stays_in_the_trash(self, user, writer, key):
        user.add_tag(key, OURS.name, automatic=True)
        user.trash(key)
        assert writer.apply([ChangeTags(key, remove=(OURS.name,))]) == ["done"]
        assert user.tags(key) == ["mine"]
        assert user.item(key)["deleted"]

    def test_each_operation_has_its_own_outcome_in_order(self, user, writer, key):
        outcomes = writer.apply(
            [
                ChangeTags(MISSING, (OURS,)),
                ChangeTags(key, (Tag("x" * 256),)),
                ChangeTags(key, (OURS,)),
                ChangeTags(key, (Tag("second"),), (OURS.name,)),
            ]
        )
        assert outcomes == ["gone", "refused", "done", "done"]
        assert user.tags(key) == ["mine", "second"]
        assert user.item(MISSING) is None

    def test_more_operations_than_one_request_takes(self, user, writer):
        keys = user.add([article() for _ in range(53)])
        assert writer.apply([ChangeTags(key, (OURS,)) for key in keys]) == ["done"] * 53
        assert all(data["tags"] for data in user.dump()["items"].values())

    def test_a_note_is_created_once(self, user, writer, note):
        assert "⠁⠂⠃" in user.item(note)["note"]
        assert writer.apply([SetNote(note, "<p>The map.</p><pre>⠁⠂⠃</pre>")]) == ["unchanged"]
        assert writer.apply([SetNote(note, "<p>Another map.</p>")]) == ["stale"]
        assert list(user.dump()["items"]) == [note]

    def test_a_note_is_replaced_if_it_is_as_we_read_it(self, user, writer, note):
        payload = "".join(chr(0x2800 + byte % 256) for byte in range(250_000))
        operation = SetNote(note, f"<pre>{payload}</pre>", fingerprint(user.item(note)["note"]))
        assert writer.apply([operation]) == ["done"]
        assert payload in user.item(note)["note"]
        assert writer.apply([operation]) == ["unchanged"]

    def test_a_note_edited_by_hand_is_left_alone(self, user, writer, note):
        read = fingerprint(user.item(note)["note"])
        user.edit(note, note="<p>My words.</p>")
        operations = [SetNote(note, "<p>New.</p>", read), TrashNote(note, read)]
        assert writer.apply(operations) == ["stale", "stale"]
        assert user.item(note)["note"] == "<p>My words.</p>"
        assert not user.item(note).get("deleted")

    @pytest.mark.parametrize("action", ["trash", "erase"])
    def test_a_deleted_note_is_not_brought_back(self, user, writer, note, action):
        read = fingerprint(user.item(note)["note"])
        getattr(user, action)(note)
        before = user.dump()
        assert writer.apply([SetNote(note, "<p>New.</p>", read)]) == ["gone"]
        assert user.dump() == before

    def test_a_note_is_trashed_not_erased(self, user, writer, note):
        operation = TrashNote(note, fingerprint(user.item(note)["note"]))
        assert writer.apply([operation, operation, TrashNote(MISSING)]) == [
            "done",
            "unchanged",
            "gone",
        ]
        assert user.item(note)["deleted"]

    def test_a_paper_is_never_taken_for_a_note(self, user, writer, key):
        before = user.dump()
        assert writer.apply([SetNote(key, "<p>x</p>"), TrashNote(key)]) == ["refused"] * 2
        assert user.dump() == before

    def test_a_note_too_long_to_sync_is_refused(self, user, writer):
        assert writer.apply([SetNote(new_key(), "x" * 500_001)]) == ["refused"]
        assert user.dump()["items"] == {}

    def test_a_collection_is_made_and_filled_in_one_go(self, user, writer, key, given):
        parent, child = new_key(), new_key()
        operations = [
            CreateCollection(parent, "Thesis"),
            CreateCollection(child, "Chapter <1>", parent),
            ChangeCollections(key, add=(child,)),
        ]
        assert writer.apply(operations) == ["done"] * 3
        assert writer.apply(operations) == ["unchanged"] * 3
        made = user.dump()["collections"][given(child)]
        assert (made["name"], made["parentCollection"]) == ("Chapter <1>", given(parent))
        assert writer.apply([ChangeCollections(key, (parent,), (child,))]) == ["done"]
        assert user.item(key)["collections"] == [given(parent)]

    def test_a_missing_collection_is_gone(self, writer, key):
        operations = [ChangeCollections(key, (MISSING,)), CreateCollection(new_key(), "A", MISSING)]
        assert writer.apply(operations) == ["gone", "gone"]

    def test_items_are_related_both_ways(self, user, writer, key):
        other, third = user.add([article(), article()])
        assert writer.apply([Relate(key, other), Relate(key, third)]) == ["done", "done"]
        assert writer.apply([Relate(other, key), Relate(key, MISSING)]) == ["unchanged", "gone"]
        assert set(read_paper(user.item(key)).related) == {other, third}
        assert read_paper(user.item(other)).related == (key,)
