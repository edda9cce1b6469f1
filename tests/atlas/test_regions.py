from math import dist

import pytest

from zotero_isle import LibraryMap
from zotero_isle.errors import IsleError


def members(atlas):
    return {region.name: set(region.keys) for region in atlas.regions()}


def test_moving_an_island_only_translates_it(atlas):
    region, before = atlas.regions()[0], atlas.positions()
    atlas.move_region(region.id, 2.0, -1.0)
    for key, (x, y) in before.items():
        assert atlas.positions()[key] == ((x + 2, y - 1) if key in region.keys else (x, y))
    assert not any(spot.placed for spot in atlas.spots.values())


def test_a_later_drag_does_not_send_a_moved_island_home(atlas, fields):
    atlas.move_region(atlas.spots[fields["opera"][0]].region, 2.0, 0.0)
    before = atlas.positions()
    atlas.place({fields["genetics"][0]: (-1.0, -1.0)})
    assert all(atlas.positions()[key] == before[key] for key in fields["opera"])


def test_a_region_remembers_its_former_names_through_undo(atlas):
    region = atlas.regions()[0]
    atlas.rename_region(region.id, "  Chapter\n 3 ")
    assert atlas.all_regions[region.id][1:] == ("Chapter 3", region.colour, True, (region.name,))
    atlas.undo()
    assert atlas.all_regions[region.id][1:] == (region.name, region.colour, False, ("Chapter 3",))


@pytest.mark.parametrize("name", ["", " \n", "x" * 201, None])
def test_a_name_must_be_new_and_fit_in_a_tag(atlas, name):
    first, second = atlas.regions()[:2]
    with pytest.raises(IsleError):
        atlas.rename_region(first.id, second.name.upper() if name is None else name)


def test_merge_and_split_move_no_paper(atlas):
    before, (first, second) = atlas.positions(), atlas.regions()[:2]
    atlas.merge_regions(second.id, first.id)
    assert members(atlas)[first.name] == {*first.keys, *second.keys}
    atlas.split_region(first.id)
    assert set(first.keys) in members(atlas).values()
    assert set(second.keys) in members(atlas).values()
    assert atlas.positions() == before


def test_scattered_papers_made_a_region_get_an_island_of_their_own(atlas, fields):
    keys = [keys[0] for keys in fields.values()]
    atlas.make_region(keys, "To cite")
    xy, region = atlas.positions(), members(atlas)["To cite"]
    assert set(keys) <= region
    widest = max(dist(xy[a], xy[b]) for a in keys for b in keys)
    assert widest < min(dist(xy[a], xy[b]) for a in keys for b in xy.keys() - region)


def test_papers_that_lie_together_become_a_region_where_they_are(atlas, fields):
    before = atlas.positions()
    atlas.make_region(fields["opera"], "Music")
    assert members(atlas)["Music"] == set(fields["opera"])
    assert atlas.positions() == before


def test_papers_join_the_region_to_which_the_map_gave_their_name(atlas, fields):
    before = atlas.state
    region = atlas.all_regions[atlas.spots[fields["opera"][0]].region]
    keys = [*fields["opera"], fields["banking"][0]]
    atlas.make_region(keys, region.name)
    assert {atlas.spots[key].region for key in keys} == {region.id}
    assert atlas.all_regions == {**before.regions, region.id: region._replace(named=True)}
    with pytest.raises(IsleError, match="already called"):
        atlas.make_region(fields["genetics"], region.name)
    atlas.undo()
    assert (atlas.spots, atlas.all_regions) == (before.spots, before.regions)


def test_ids_and_names_survive_rearrange(atlas, fields):
    atlas.rename_region(atlas.spots[fields["opera"][0]].region, "Music")
    xy, before = atlas.positions(), {r.id: (r.name, set(r.keys)) for r in atlas.regions()}
    atlas.place({key: xy[key] for keys in fields.values() for key in keys[:3]})
    atlas.rearrange()
    assert {r.id: (r.name, set(r.keys)) for r in atlas.regions()} == before


def test_rearrange_keeps_islands_apart_that_were_founded_side_by_side(atlas, fields):
    xy = atlas.positions()
    atlas.place({fields[field][0]: xy[fields[field][0]] for field in ("espionage", "genetics")})
    for n, field in enumerate(("opera", "banking", "glaciers")):
        atlas.place({fields[field][0]: (-20.0, n / 2)})
    before = {key: spot.region for key, spot in atlas.spots.items() if spot.placed}
    atlas.rearrange()
    assert len(set(before.values())) == 5
    assert {key: atlas.spots[key].region for key in before} == before
    assert len({atlas.spots[key].region for key in fields["opera"]}) == 1


def test_placements_in_one_region_leave_the_other_regions_standing(atlas, fields):
    xy = atlas.positions()
    atlas.place({key: xy[key] for key in fields["opera"]})
    atlas.rearrange()
    assert set(fields["genetics"]) in members(atlas).values()


def test_collections_can_be_the_islands(planted, fields):
    homes = {"espionage": "SPIES", "genetics": "GENES", "phonology": "VOICE"}
    filed = {
        key: homes[field] for field, keys in fields.items() if field in homes for key in keys[5:]
    }
    collections = [
        {"key": "SPIES", "name": "Spies"},
        {"key": "GENES", "name": "Genes"},
        {"key": "VOICE", "name": "Voice"},
    ]
    items = [
        {**i, "collections": [filed[i["key"]]] if i["key"] in filed else []} for i in planted[0]
    ]
    atlas = LibraryMap(items, collections=collections)
    atlas.start_from_collections()
    assert members(atlas).keys() == {"Spies", "Genes", "Voice"}
    assert set(fields["espionage"]) <= members(atlas)["Spies"]
    assert not any(spot.placed for spot in atlas.spots.values())


def test_a_library_without_collections_is_told_to_start_by_topic(atlas):
    with pytest.raises(IsleError, match="Start by topic"):
        atlas.start_from_collections()
