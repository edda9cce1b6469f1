import pickle
from math import dist, inf, nan

import numpy as np
import pytest

from tests.libraries import FIELDS, field_items
from zotero_isle import LibraryMap
from zotero_isle.errors import IsleError

OPEN_WATER = 2.0, 2.0


def test_the_first_map_has_an_island_for_each_field(atlas, fields):
    xy = np.array(list(atlas.positions().values()))
    assert xy.min() >= 0 and xy.max() <= 1 and np.ptp(xy, axis=0).max() > 0.9
    regions = atlas.regions()
    assert all(any(set(r.keys) <= set(keys) for keys in fields.values()) for r in regions)
    assert len({region.colour for region in regions}) == len(regions) <= len(fields) + 1


@pytest.mark.parametrize("method", ["isle", "paper"])
@pytest.mark.parametrize("count", [0, 1, 2, 5])
def test_tiny_libraries(count, method):
    items = field_items("opera", count)
    atlas = LibraryMap(items, method=method)
    assert len(atlas.positions()) == len(atlas.scene()["keys"]) == count
    atlas.place({item["key"]: (3.0, -1.0) for item in items[:1]})
    atlas.rearrange()
    atlas.update(field_items("banking", 2))
    assert np.isfinite(list(atlas.positions().values())).all()
    assert len(atlas.scene()["keys"]) == count + 2
    assert all(atlas.positions()[item["key"]] == (3.0, -1.0) for item in items[:1])


def test_the_same_seed_gives_the_same_map(planted, first_state):
    again = LibraryMap(planted[0], vectors=None)
    again.positions()
    assert again.state == first_state


def test_drops_in_open_water_found_one_region_and_related_papers_follow(atlas, fields):
    before, keys = atlas.positions(), fields["opera"]
    steps = [atlas.place({key: (2 + n / 50, 2.0)}) for n, key in enumerate(keys[:3])]
    after = atlas.positions()
    moved = {key for key in before if before[key] != after[key]}
    assert set(keys[:3]) < moved <= set(keys)
    assert sum(map(atlas.followers, steps)) >= len(moved) - 3
    there = [key for key in after if dist(after[key], OPEN_WATER) < 0.4]
    assert len({atlas.spots[key].region for key in there}) == 1
    assert atlas.spots[keys[0]].region is not None


def test_a_drop_on_an_island_joins_it(atlas, fields):
    key, host = fields["opera"][0], fields["genetics"][0]
    atlas.place({key: atlas.positions()[host]})
    assert atlas.spots[key].region == atlas.spots[host].region


@pytest.mark.parametrize("point", [(1e300, -1e300), (5e-324, 0.0), (-7.25, 1e12)])
def test_any_finite_point_is_kept_exactly(atlas, fields, point):
    key = fields["opera"][0]
    atlas.place({key: point})
    atlas.place({fields["genetics"][0]: (0.5, 0.5)})
    atlas.rearrange()
    atlas.update(field_items("opera", 1, seed=1))
    assert atlas.positions()[key] == point
    assert np.isfinite(atlas.scene()["x"]).all()


@pytest.mark.parametrize("point", [(nan, 0), (0, inf), ("left", 1), (1,), None])
def test_a_bad_point_is_refused_and_nothing_changes(atlas, fields, first_state, point):
    with pytest.raises(IsleError, match="two finite numbers"):
        atlas.place({fields["opera"][0]: (0.1, 0.1), fields["opera"][1]: point})
    assert atlas.state == first_state


def test_an_island_that_drags_made_is_named_after_what_it_now_holds(atlas, fields):
    first, second = fields["opera"][0], fields["banking"][0]
    atlas.place({first: OPEN_WATER})
    region = atlas.spots[first].region
    atlas.place({second: (OPEN_WATER[0] + 0.001, OPEN_WATER[1])})
    atlas.place({first: (-2.0, -2.0)})
    (island,) = (each for each in atlas.regions() if each.id == region)
    assert second in island.keys and first not in island.keys
    assert set(island.name.lower().split()) & {"banking", *FIELDS["banking"].split()}


def test_an_unknown_key_is_named(atlas):
    with pytest.raises(IsleError, match="NOSUCHKY"):
        atlas.place({"NOSUCHKY": (0, 0)})


def test_a_released_paper_goes_back_with_its_followers(atlas, fields):
    before, key = atlas.positions(), fields["opera"][0]
    region = atlas.spots[key].region
    atlas.place({key: OPEN_WATER})
    atlas.release([key])
    assert max(dist(before[k], xy) for k, xy in atlas.positions().items()) < 0.05
    assert not atlas.spots[key].placed
    assert {atlas.spots[k].region for k in fields["opera"]} == {region}


def test_a_state_restores_the_map_and_its_history(atlas, planted, fields):
    before = atlas.positions()
    atlas.place({fields["opera"][0]: OPEN_WATER})
    restored = LibraryMap(planted[0][::-1], state=pickle.loads(pickle.dumps(atlas.state)))
    assert restored.positions() == atlas.positions()
    assert not restored.take_changes()
    restored.undo()
    assert restored.positions() == before


def test_a_preview_changes_nothing_until_it_is_kept(atlas, fields):
    atlas.place({keys[0]: (3.0 * n, 5.0) for n, keys in enumerate(fields.values())})
    before, preview = atlas.positions(), atlas.preview_rearrange()
    shown = atlas.scene(preview)
    assert atlas.positions() == before
    atlas.keep(preview)
    assert atlas.scene()["x"] == shown["x"]
    for n, keys in enumerate(fields.values()):
        assert all(dist(atlas.positions()[key], (3 * n, 5)) < 1.5 for key in keys)


def test_a_late_preview_spares_newer_placements_and_arrivals(atlas, fields):
    atlas.place({keys[0]: (3.0 * n, 5.0) for n, keys in enumerate(fields.values())})
    preview, (arrival,) = atlas.preview_rearrange(), field_items("espionage", 1, seed=1)
    atlas.place({fields["opera"][1]: (-4.0, -4.0)})
    atlas.update([arrival])
    atlas.keep(preview)
    assert atlas.positions()[fields["opera"][1]] == (-4.0, -4.0)
    assert dist(atlas.positions()[arrival["key"]], (0, 5)) < 1.5


def test_ask_offers_each_unplaced_paper_once():
    atlas, asked = LibraryMap(field_items("opera", 4)), []
    atlas.place({atlas.ask(): (0.0, 0.0)})
    for _ in range(3):
        asked.append(atlas.ask(skip=asked))
    assert len(set(asked)) == 3
    with pytest.raises(IsleError, match="No paper is left"):
        atlas.ask(skip=asked)


def test_a_generic_term_explains_nothing(atlas, fields):
    def topics():
        shared = (pair for near in atlas.nearest(fields["genetics"][0]) for pair in near.shared)
        return [value for kind, value in shared if kind == "topic"]

    word = topics()[0]
    atlas.use_generic({word: True})
    assert topics() and word not in topics()


def test_a_follower_is_explained_by_the_paper_that_pulled_it(atlas, fields):
    key = fields["opera"][0]
    step = atlas.place({key: OPEN_WATER})
    explanation = atlas.explain(next(other for other in step.after.spots if other != key))
    assert explanation.pulled_by[0].key == key
    assert "venue" in dict(explanation.pulled_by[0].shared)
    assert sum(explanation.criteria.values()) == pytest.approx(1)


def test_our_own_tags_teach_nothing(planted, first_state):
    tagged = [{**item, "tags": [{"tag": f"isle/{n % 3}"}]} for n, item in enumerate(planted[0])]
    assert LibraryMap(tagged).positions() == {k: s[:2] for k, s in first_state.spots.items()}
