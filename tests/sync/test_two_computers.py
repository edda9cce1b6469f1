import shutil

import pytest

from tests.double import ZoteroDouble
from tests.libraries import field_items
from tests.sync.desk import both_routes, is_quiet, map_notes, tagged
from zotero_isle.errors import IsleError
from zotero_isle.sync import maps
from zotero_isle.zotero.source import Source


def exchange(*desks):
    for desk in (*desks, *desks):
        desk.sync()


def assert_same_map(one, other):
    assert one.placements() == other.placements()
    assert one.region_names() == other.region_names()
    for key, position in one.atlas().positions().items():
        assert other.spot(key)[:2] == pytest.approx(position, abs=1e-5)


@both_routes
def test_a_new_computer_adopts_the_map(laptop, new_desk, double, spy):
    laptop.place(spy, 1 / 3, 2.5)
    laptop.rename(spy, "Spies")
    laptop.sync()
    desktop = new_desk("desktop")
    desktop.sync()
    assert_same_map(laptop, desktop)
    assert not desktop.atlas().inbox() and not desktop.questions() and not desktop.history()
    assert len(map_notes(double.library)) == 2 and is_quiet(double, laptop, desktop)


def test_a_layout_drawn_before_the_note_arrived_yields_to_it(new_desk, library, fields, spy):
    desktop = new_desk("desktop")
    desktop.sync()
    desktop.place(gene := fields["genetics"][0], 4, 4)
    library.add(field_items("opera", 10))
    laptop = new_desk("laptop")
    laptop.sync()
    laptop.place(spy, 2, 2)
    laptop.sync(yes=True)
    before = laptop.atlas().positions()
    exchange(desktop, laptop)
    assert desktop.paths.sidecar.with_stem("sidecar-before-merge-1").exists()
    assert laptop.atlas().positions() == before | {gene: (4, 4)}
    assert_same_map(laptop, desktop)
    assert laptop.computers()[0].tags


def test_two_first_writes_at_once_end_as_one_map_and_one_tagger(
    new_desk, library, double, monkeypatch
):
    one, other = new_desk("one"), new_desk("other")
    monkeypatch.setattr(maps, "time_of_day", lambda: f"day {len(plans)}")
    plans = []
    for desk in (one, other):
        desk.pull()
        desk.consent()
        plans.append(desk.plan())
        library.add(field_items("opera", 8, seed=len(plans)))
    one.apply(plans[0])
    other.apply(plans[1])
    exchange(one, other, one)
    assert_same_map(one, other)
    assert one.computers()[0].tags and not other.computers()[0].tags
    assert all(names == {one.tag_of(key)} for key, names in tagged(library).items())
    assert is_quiet(double, one, other)


def test_edits_made_apart_are_merged(laptop, desktop, library, double, fields, spy):
    other_spy, gene = fields["espionage"][1], fields["genetics"][0]
    laptop.place(spy, 3, 3)
    laptop.rename(gene, "Genes")
    for x in (4, 5, 6):  # these move the first spy too, and later by the clock
        desktop.place(other_spy, x, -2)
    exchange(laptop, desktop)
    assert laptop.placements() == {spy: (3, 3), other_spy: (6, -2)}
    assert_same_map(laptop, desktop)
    assert library.tags(gene) == ["isle/Genes"] and is_quiet(double, laptop, desktop)


def test_a_release_travels_and_a_later_placement_beats_it(laptop, desktop, spy):
    laptop.place(spy, 3, 3)
    exchange(laptop, desktop)
    desktop.atlas().release([spy])
    exchange(desktop, laptop)
    assert not laptop.placements()
    laptop.place(spy, 2, 2)
    exchange(laptop, desktop)
    assert desktop.placements() == {spy: (2, 2)}


def test_a_late_computer_does_not_undo_a_drag_of_a_merged_paper(laptop, desktop, library, fields):
    loser, survivor, other = fields["espionage"][:3]
    laptop.place(loser, 3, 3)
    exchange(laptop, desktop)
    for x in range(9):
        desktop.place(other, x, 9)
    library.merge(survivor, loser)
    desktop.pull()
    laptop.pull()
    laptop.place(survivor, 1, 1)
    exchange(laptop, desktop)
    assert desktop.placements()[survivor] == (1, 1)


def test_names_given_apart_stay_distinct_and_ours(laptop, desktop, library, fields, spy):
    gene = fields["genetics"][0]
    laptop.rename(spy, "Core")
    desktop.rename(gene, "Core")
    exchange(laptop, desktop)
    assert {laptop.region_names()[key] for key in (spy, gene)} == {"Core", "Core (2)"}
    assert_same_map(laptop, desktop)
    assert all(names == {laptop.tag_of(key)} for key, names in tagged(library).items())


def test_only_one_computer_tags_until_another_takes_over(laptop, desktop, library, double, spy):
    (new,) = library.add(field_items("espionage", 1, seed=5))
    library.remove_tag(spy, laptop.tag_of(spy))
    desktop.sync()
    assert not library.tags(new)

    desktop.take_over()
    desktop.sync()
    assert library.tags(new) == [desktop.tag_of(new)] and not library.tags(spy)
    desktop.rename(spy, "Spies")
    exchange(desktop, laptop)
    assert [batch.count for batch in laptop.history()] == [30]
    assert library.tags(new) == ["isle/Spies"] and is_quiet(double, laptop, desktop)


def test_a_late_retagging_by_the_former_tagger_is_no_refusal(laptop, library, fields, spy):
    library.edit(spy, tags=[{"tag": laptop.tag_of(fields["genetics"][0]), "type": 1}])
    laptop.sync()
    assert library.tags(spy) == [laptop.tag_of(spy)] and not laptop.atlas().inbox()


def test_a_retired_note_is_trashed_once_its_work_is_in_ours(
    laptop, desktop, new_desk, library, spy
):
    laptop.place(spy, 3, 3)
    laptop.sync()
    desktop.pull()
    with pytest.raises(IsleError, match="No other computer"):
        desktop.retire(desktop.computers()[0].id)
    desktop.retire(desktop.computers()[1].id)
    assert [computer.this for computer in desktop.computers()] == [True]
    desktop.sync()
    assert len(map_notes(library)) == 1 and desktop.asks() == ["take-over"]
    third = new_desk("third")
    third.pull()
    assert third.placements() == {spy: (3, 3)}
    laptop.sync()
    assert "note-trashed" in laptop.asks() and len(map_notes(library)) == 1


@both_routes
def test_a_lost_sidecar_is_restored_and_carries_on_its_note(laptop, library, spy):
    laptop.place(spy, 3, 3)
    laptop.rename(spy, "Spies")
    laptop.sync()
    notes, names = set(map_notes(library)), laptop.region_names()
    laptop.lose_sidecar().sync()
    assert (laptop.placements(), laptop.region_names()) == ({spy: (3, 3)}, names)
    assert set(map_notes(library)) == notes and laptop.computers()[0].tags
    assert not laptop.questions()


@pytest.mark.parametrize("whole_home", [False, True])
def test_a_copied_sidecar_becomes_a_computer_of_its_own(
    laptop, new_desk, library, double, fields, spy, whole_home
):
    copy, gene = new_desk("copy"), fields["genetics"][0]
    copy.close()
    shutil.copy(laptop.paths.sidecar, copy.paths.sidecar)
    if whole_home:
        shutil.copy(laptop.home / "machine-id", copy.home)
    laptop.place(spy, 3, 3)
    copy.open().pull()
    copy.place(gene, -2, -2)
    exchange(laptop, copy)
    assert laptop.placements() == copy.placements() == {spy: (3, 3), gene: (-2, -2)}
    assert [computer.tags for computer in laptop.computers()] == [True, False]
    assert len(map_notes(library)) == 2 and is_quiet(double, laptop, copy)


def test_the_web_and_the_desktop_are_two_installations(laptop, new_desk, library, monkeypatch, spy):
    with ZoteroDouble("local10", library=library) as local:
        same_machine = new_desk("laptop", local.install(monkeypatch).source)
        laptop.place(spy, 3, 3)
        exchange(laptop, same_machine)
    assert_same_map(laptop, same_machine)
    assert len(map_notes(library)) == 2


def test_a_group_is_read_only_until_its_writes_are_switched_on(new_desk, double, planted, spy):
    group = double.add_group(7, "Lab", planted[0])
    desk = new_desk("new", Source(web=True, group="7"))
    assert not desk.sync(yes=True).plan and not double.written
    with pytest.raises(IsleError, match="switch on"):
        desk.requests.label([spy], "tag", "spies")
    desk.configure(group_writes=True)
    assert desk.sync().plan.needs_consent
    desk.sync(yes=True)
    assert len(tagged(group)) == 30 and desk.computers()[0].name == ""


def test_members_of_a_group_keep_their_maps_apart(new_desk, double, planted, monkeypatch, spy):
    group = double.add_group(7, "Lab", planted[0])
    first, second = (new_desk(name, Source(web=True, group="7")) for name in ("first", "second"))
    monkeypatch.setattr(type(second.cache), "owner", property(lambda cache: str(id(cache))))
    for desk in (first, second):
        desk.configure(group_writes=True)
    first.sync(yes=True)
    first.place(spy, 3, 3)
    first.sync()
    tags = tagged(group)
    assert second.sync().plan.needs_consent
    second.rename(spy, "Spies")
    second.sync(yes=True)
    first.sync()
    assert not second.placements() and first.region_names()[spy] != "Spies"
    second.apply(second.requests.clean())
    assert tagged(group) == tags and len(map_notes(group)) == 1


def test_a_map_arranged_without_a_note_does_not_yield_to_an_untouched_one(
    new_desk, spy, monkeypatch
):
    laptop = new_desk("laptop")
    with monkeypatch.context() as past:
        past.setattr(maps, "time_of_day", lambda: "2020-01-01T00:00:00+00:00")
        laptop.sync()
    laptop.place(spy, 3, 3)
    arranged = laptop.atlas().positions()
    desktop = new_desk("desktop")
    desktop.sync(yes=True)
    exchange(laptop, desktop)
    assert laptop.atlas().history.done
    assert laptop.atlas().positions() == arranged
    assert_same_map(laptop, desktop)


def test_a_prefix_changed_apart_strands_no_tag(laptop, desktop, library, spy):
    laptop.rename(spy, "Spies")
    laptop.sync()
    desktop.configure(tag_prefix="map/")
    exchange(desktop, laptop)
    assert not tagged(library) and library.tags(spy) == ["map/Spies"]
