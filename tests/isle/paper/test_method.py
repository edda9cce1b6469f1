import numpy as np
import pytest

from tests.libraries import field_items, planted_library
from zotero_isle import LibraryMap
from zotero_isle.errors import IsleError
from zotero_isle.graph.relations import Relations
from zotero_isle.isle.method import Layout
from zotero_isle.isle.paper import weights
from zotero_isle.isle.paper.method import MOST_PAPERS, PaperIsle
from zotero_isle.library.paper import Paper
from zotero_isle.library.zotero_json import read_papers

ITEMS, FIELDS = planted_library(fields=3, each=15)
CORNERS = np.array([[10.0, 10], [30, 10], [20, 27]])
PLACEMENTS = {
    key: tuple(corner + i / 3)
    for keys, corner in zip(FIELDS.values(), CORNERS, strict=True)
    for i, key in enumerate(keys[:4])
}


def corners_of(atlas, keys):
    positions = atlas.positions()
    return np.array([np.linalg.norm(CORNERS - positions[key], axis=1).argmin() for key in keys])


def share_right(atlas):
    return np.mean([corners_of(atlas, keys[4:]) == i for i, keys in enumerate(FIELDS.values())])


def desk():
    xy = np.array([PLACEMENTS.get(item["key"], (np.nan, np.nan)) for item in ITEMS])
    return Layout(xy, xy.copy(), ~np.isnan(xy[:, 0]), np.zeros(len(xy)))


def method(**switches):
    return PaperIsle(Relations(read_papers(ITEMS)), **switches)


@pytest.fixture
def arranged():
    atlas = LibraryMap(ITEMS, method="paper")
    atlas.place(PLACEMENTS)
    atlas.rearrange()
    return atlas


def test_placements_teach_it(arranged):
    assert share_right(LibraryMap(ITEMS, method="paper")) < 0.5
    assert share_right(arranged) > 0.9
    assert all(arranged.positions()[key] == spot for key, spot in PLACEMENTS.items())


def test_an_import_joins_its_field_and_moves_nothing(arranged):
    before, arrivals = arranged.positions(), field_items("genetics", 3, seed=1)
    arranged.update(arrivals)
    assert before.items() <= arranged.positions().items()
    assert corners_of(arranged, [item["key"] for item in arrivals]).tolist() == [1, 1, 1]


def test_a_drag_after_a_restart_goes_on_from_the_map_as_it_is(arranged):
    restarted = LibraryMap(ITEMS, method="paper", state=arranged.state)
    restarted.place({FIELDS["espionage"][5]: (11, 10)})
    assert share_right(restarted) > 0.9


@pytest.mark.parametrize("size", [1, 2, 5])
def test_tiny_libraries_without_any_link(size):
    atlas = LibraryMap([Paper(str(i)) for i in range(size)], method="paper")
    assert 0 <= np.min(list(atlas.positions().values())) <= 1
    atlas.place({"0": (3, 4)})
    atlas.rearrange()
    assert np.isfinite(list(atlas.positions().values())).all()


def test_a_seed_gives_one_map_and_each_ablation_another():
    switches = [{}, {}, {"clusters": 1}, {"decoder": "inner-product"}, {"paths": ("author",)}]
    maps = [method(steps=10, **each).rearrange(desk()).xy.tobytes() for each in switches]
    assert maps[0] == maps[1]
    assert len(set(maps)) == 4


def test_the_question_has_the_greatest_gain():
    isle = method(steps=10)
    layout = isle.rearrange(desk())
    free = np.flatnonzero(~layout.placed)
    gain = weights.information_gain(isle.paths, weights.cluster(layout.xy, 6, 0), free)
    assert isle.ask(layout, free) == isle.ask(desk(), free) == free[gain.argmax()]


def test_reasons_are_the_clusters_weights_and_placed_neighbours():
    isle = method(clusters=3)
    criteria, pulls = isle.explain(isle.rearrange(desk()), 10)
    assert sum(criteria.values()) == pytest.approx(1)
    assert criteria["venue"] > criteria["year"]
    assert {pull.row for pull in pulls} == {0, 1, 2, 3}


def test_a_library_too_large_for_it_is_refused():
    with pytest.raises(IsleError, match="default method"):
        PaperIsle(Relations([Paper(str(i)) for i in range(MOST_PAPERS + 1)]))
