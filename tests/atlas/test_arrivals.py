from math import dist

import pytest

from tests.libraries import field_items, planted_library
from zotero_isle import LibraryMap


def test_an_import_lands_in_its_region_and_moves_nothing(atlas, fields):
    before, (item,) = dict(atlas.spots), field_items("opera", 1, seed=1)
    atlas.update([item])
    assert atlas.take_changes().spots.keys() == {item["key"]}
    assert all(atlas.spots[key] == spot for key, spot in before.items())
    (entry,) = atlas.inbox()
    assert (entry.key, entry.reason, entry.sure) == (item["key"], "new", True)
    assert entry.guesses[0].region == before[fields["opera"][0]].region


def test_an_import_that_is_held_back_from_a_tag_keeps_its_true_odds(atlas, monkeypatch):
    monkeypatch.setattr("zotero_isle.atlas.arrivals._least_sure", lambda _: 1.1)
    atlas.update(field_items("opera", 1, seed=1))
    (entry,) = atlas.inbox()
    assert not entry.sure and entry.guesses[0].probability > 0.8


def test_papers_unlike_the_library_stay_out_of_regions_and_are_offered_as_one():
    atlas, strangers = LibraryMap(planted_library(fields=4)[0]), field_items("opera", 4)
    atlas.positions()
    atlas.update(strangers)
    keys = [item["key"] for item in strangers]
    assert [atlas.spots[key].region for key in keys] == [None] * 4
    assert {entry.reason for entry in atlas.inbox()} == {"novel"}
    assert atlas.novel_groups() == [keys]
    atlas.make_region(keys)
    assert not atlas.inbox()


def test_a_dropped_file_is_placed_again_when_its_metadata_comes(atlas, fields):
    (item,) = field_items("opera", 1, seed=1)
    atlas.update([{"key": item["key"], "itemType": "document", "title": "scan0042.pdf"}])
    atlas.update([item])
    assert atlas.spots[item["key"]].region == atlas.spots[fields["opera"][0]].region


def test_an_edit_moves_nothing(atlas, planted):
    before = atlas.positions()
    atlas.update([{**planted[0][0], "title": "Soprano aria and libretto"}])
    assert atlas.positions() == before


def test_the_inbox_can_be_emptied_and_every_answer_undone(atlas, fields):
    items = field_items("opera", 4, seed=1)
    answered, accepted, dismissed, left = (item["key"] for item in items)
    atlas.update(items)
    before, region = dict(atlas.spots), atlas.spots[fields["banking"][0]].region
    atlas.accept([accepted])
    atlas.dismiss([dismissed])
    atlas.leave_off([left])
    assert [entry.key for entry in atlas.inbox()] == [answered]
    atlas.answer(answered, region)
    assert atlas.spots[answered].region == region
    assert [atlas.spots[item["key"]].placed for item in items] == [True, True, False, False]
    assert left not in atlas.scene()["keys"]
    assert atlas.patch([left])["removed"] == [left]
    while atlas.undo():
        pass
    assert atlas.spots == before


def test_a_paper_left_off_stays_off_until_it_is_put_back(atlas, fields):
    key = fields["opera"][0]
    atlas.leave_off([key])
    atlas.place({fields["opera"][1]: (2.0, 2.0)})
    atlas.rearrange()
    assert key not in atlas.scene()["keys"]
    atlas.put_back([key])
    assert key in atlas.scene()["keys"]


def test_a_placement_survives_the_trash(atlas, planted):
    item = planted[0][0]
    atlas.place({item["key"]: (2.0, 2.0)})
    atlas.remove([item["key"]])
    atlas.rearrange()
    assert item["key"] not in atlas.positions()
    restored = LibraryMap(planted[0], state=atlas.state)
    assert restored.positions()[item["key"]] == (2.0, 2.0)


def test_a_merge_hands_the_placement_to_the_survivor_until_it_is_released(atlas, planted):
    loser, survivor, *others = planted[0]
    relations = {"dc:replaces": f"http://zotero.org/users/1/items/{loser['key']}"}
    merged = {**survivor, "relations": relations}
    atlas.place({loser["key"]: (2.0, 2.0)})
    atlas.update([merged])
    atlas.remove([loser["key"]])
    assert atlas.positions()[survivor["key"]] == (2.0, 2.0)
    atlas.release([survivor["key"]])
    assert not LibraryMap([merged, *others], state=atlas.state).spots[survivor["key"]].placed


@pytest.mark.parametrize("action", ["leave off", "put back", "undo"])
def test_a_restart_does_not_hand_a_duplicates_placement_on_again(atlas, planted, action):
    loser, survivor, *others = planted[0]
    relations = {"dc:replaces": f"http://zotero.org/users/1/items/{loser['key']}"}
    merged = {**survivor, "relations": relations}
    atlas.place({loser["key"]: (2.0, 2.0)})
    if action == "undo":
        atlas.place({survivor["key"]: (3.0, 3.0)})
    elif action == "put back":
        atlas.leave_off([survivor["key"]])
    atlas.update([merged])
    atlas.remove([loser["key"]])
    if action == "undo":
        atlas.undo()
    else:
        (atlas.put_back if action == "put back" else atlas.leave_off)([survivor["key"]])
    assert LibraryMap([merged, *others], state=atlas.state).spots == atlas.spots


def test_a_paper_restored_after_a_rearrange_joins_its_relatives(atlas, planted, fields):
    trashed, anchor = fields["opera"][:2]
    atlas.remove([trashed])
    atlas.place({keys[1]: (5.0 + n, 5.0) for n, keys in enumerate(fields.values())})
    atlas.rearrange()
    atlas.update(planted[0])
    assert dist(atlas.positions()[trashed], atlas.positions()[anchor]) < 0.5


def test_a_map_that_was_left_off_whole_can_be_put_back(atlas):
    atlas.leave_off(atlas.papers)
    atlas.put_back(atlas.papers)
    assert sum(len(region.keys) for region in atlas.regions()) == len(atlas.papers)


def test_undoing_an_islands_move_takes_later_arrivals_along(atlas, fields):
    home = atlas.positions()[fields["opera"][0]]
    atlas.move_region(atlas.spots[fields["opera"][0]].region, 5.0, 0.0)
    (item,) = field_items("opera", 1, seed=1)
    atlas.update([item])
    atlas.undo()
    assert dist(atlas.positions()[item["key"]], home) < 0.4


def test_a_refused_region_is_not_guessed_again(atlas, fields):
    key = fields["opera"][0]
    region = atlas.guess(key)[0].region
    atlas.use_refusals({key: {region}})
    assert region not in [guess.region for guess in atlas.guess(key)]
