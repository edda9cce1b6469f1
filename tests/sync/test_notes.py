"""Notes that are split, damaged, edited, half-synced, deleted or from a newer release."""

import pytest

from tests.libraries import field_items
from tests.sync.desk import both_routes, is_quiet, map_notes
from zotero_isle.sync import note_format


@pytest.fixture
def small_parts(monkeypatch):
    monkeypatch.setattr(note_format, "CHUNK_BYTES", 900)


def damaged(html):
    at = len(html) - 100
    return html[:at] + chr(ord(html[at]) ^ 1) + html[at + 1 :]


@both_routes
def test_a_large_map_is_split_and_joined(small_parts, laptop, new_desk, double, library, spy):
    first = set(map_notes(library))
    library.add(field_items("opera", 40))
    laptop.place(spy, 3, 3)
    laptop.sync()
    assert len(first) > 1 and first < set(map_notes(library)) and is_quiet(double, laptop)
    desktop = new_desk("desktop")
    desktop.pull()
    assert desktop.placements() == {spy: (3, 3)}


def test_a_half_synced_note_is_waited_for(small_parts, laptop, new_desk, double, library, spy):
    key, old = next(iter(map_notes(library).items()))
    laptop.place(spy, 3, 3)
    laptop.sync()
    new = library.item(key)["note"]
    library.edit(key, note=old)
    desktop, written = new_desk("desktop"), len(double.written)
    desktop.sync(yes=True)
    assert set(desktop.asks()) == {"note-incomplete"} and len(double.written) == written
    assert not desktop.placements()
    library.edit(key, note=new)
    desktop.sync()
    assert desktop.placements() == {spy: (3, 3)} and not desktop.questions()


@pytest.mark.parametrize(
    ("spoil", "kind"),
    [
        (damaged, "note-damaged"),
        (lambda html: html[:400], "note-damaged"),
        (lambda html: html + "<p>Remember the milk</p>", "note-edited"),
    ],
)
@pytest.mark.parametrize("dragged", [False, True])
def test_a_spoilt_note_is_reported_and_never_overwritten(
    laptop, library, double, spy, spoil, kind, dragged
):
    ((key, html),) = map_notes(library).items()
    library.edit(key, note=spoil(html))
    if dragged:
        laptop.place(spy, 3, 3)
    laptop.sync()
    assert library.item(key)["note"] == spoil(html) and len(map_notes(library)) == 2
    assert laptop.asks() == [kind] and laptop.computers()[0].tags and is_quiet(double, laptop)
    laptop.answer(kind, "trash")
    laptop.sync()
    assert library.item(key)["deleted"] and not laptop.questions()


def test_a_note_that_the_user_wrote_over_is_theirs(laptop, library):
    (key,) = map_notes(library)
    library.edit(key, note="<p>Remember the milk</p>")
    laptop.sync()
    laptop.apply(laptop.requests.clean())
    assert library.notes() == {key: "<p>Remember the milk</p>"}


def test_clean_leaves_notes_with_text_of_the_users(laptop, library):
    ((key, html),) = map_notes(library).items()
    library.edit(key, note=f"{html}<p>Remember the milk</p>")
    library.add([{"key": "PASTED22", "itemType": "note", "note": f"<p>Draft</p>{html[:700]}"}])
    laptop.sync()
    assert laptop.asks() == ["note-edited"]
    laptop.apply(laptop.requests.clean())
    assert library.notes().keys() == {key, "PASTED22"}


def test_a_damaged_note_is_not_believed(laptop, desktop, library, spy):
    before = map_notes(library)
    laptop.place(spy, 3, 3)
    laptop.sync()
    ((key, html),) = map_notes(library).items() - before.items()
    library.edit(key, note=damaged(html))
    desktop.sync()
    assert not desktop.placements() and desktop.asks() == ["note-damaged"]


def test_the_editors_markup_is_no_edit(laptop, library, double):
    ((key, html),) = map_notes(library).items()
    escaped = html.encode("ascii", "xmlcharrefreplace").decode().replace("<pre>", "\n<pre>\n")
    library.edit(key, note=f'<div data-schema-version="9">{html[:200]}\n{html[200:]}</div>')
    assert is_quiet(double, laptop) and not laptop.questions()
    library.edit(key, note=escaped)
    assert is_quiet(double, laptop) and not laptop.questions()


def test_a_newer_release_s_note_stops_our_writing(laptop, desktop, double, monkeypatch, spy):
    desktop.place(spy, 3, 3)
    with monkeypatch.context() as newer:
        newer.setattr(note_format, "VERSION", 2)
        desktop.sync()
    laptop.rename(spy, "Spies")
    assert is_quiet(double, laptop) and not laptop.placements()
    assert laptop.asks() == ["note-newer"]
    laptop.answer("note-newer", "keep")
    assert not is_quiet(double, laptop)


@both_routes
@pytest.mark.parametrize("delete", ["trash", "erase"])
@pytest.mark.parametrize(("choice", "notes"), [("new", 1), ("stop", 0)])
def test_a_deleted_note_is_replaced_only_if_asked(
    laptop, library, double, spy, delete, choice, notes
):
    (key,) = map_notes(library)
    getattr(library, delete)(key)
    laptop.rename(spy, "Spies")
    assert is_quiet(double, laptop) and laptop.asks() == ["note-trashed"]
    laptop.answer("note-trashed", choice)
    laptop.sync()
    assert len(map_notes(library)) == notes and library.tags(spy) == ["isle/Spies"]
    assert not laptop.questions()


def test_a_restored_note_is_used_again(laptop, library, spy):
    (key,) = map_notes(library)
    library.trash(key)
    laptop.place(spy, 3, 3)
    laptop.sync()
    library.restore(key)
    assert laptop.sync().written.done and list(map_notes(library)) == [key]


def test_a_server_that_spoils_every_note_gets_only_two(new_desk, library):
    desk = new_desk("new")
    desk.consent()
    for _ in range(4):
        desk.pull()
        known = set(library.notes())
        desk.apply(desk.plan())
        for key in library.notes().keys() - known:
            library.edit(key, note=damaged(library.item(key)["note"]))
    desk.pull()
    assert len(map_notes(library)) == 2 and "note-mangled" in desk.asks()


def test_a_note_copied_from_another_library_is_ignored(laptop, new_desk, library, spy):
    laptop.place(spy, 3, 3)
    laptop.sync()
    ((key, html),) = map_notes(library).items()
    library.erase(key)
    library.add([{"itemType": "note", "note": html}])
    desktop = new_desk("desktop")
    assert desktop.sync().plan.needs_consent and not desktop.placements()
