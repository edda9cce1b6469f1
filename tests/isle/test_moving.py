"""Drags, imports and questions."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import cdist, pdist

from tests.isle.maps import FIELD, PAPERS, dragged, drawn, grown, moved, pinned, released
from tests.libraries import field_items
from zotero_isle.library.paper import Creator, Paper
from zotero_isle.library.zotero_json import read_papers

AWAY = np.array([1.5, 1.5])


@pytest.fixture(scope="module")
def start():
    return drawn(PAPERS)


def test_one_drag_brings_a_few_relatives_and_releasing_it_sends_them_home(start):
    isle, first = start
    after = dragged(isle, first, {7: AWAY})
    followers = np.setdiff1d(moved(first, after), [7])
    assert 0 < len(followers) <= 0.06 * len(PAPERS)
    assert set(FIELD[followers]) == {0}
    assert np.linalg.norm(after.xy[followers] - AWAY, axis=1).max() < 0.15
    assert np.array_equal(np.flatnonzero(after.pull), followers)
    assert isle.explain(after, followers[0]).pulls[0].row == 7
    assert np.array_equal(released(isle, after, 7).xy, first.xy)


def test_followers_go_on_with_a_paper_that_is_dragged_again(start):
    isle, first = start
    after = dragged(isle, dragged(isle, first, {7: AWAY}), {7: -AWAY})
    assert np.linalg.norm(after.xy[moved(first, after)] + AWAY, axis=1).max() < 0.15


def test_confirming_papers_moves_nothing(start):
    isle, first = start
    after = dragged(isle, first, {row: first.xy[row] + 0.003 for row in range(0, 300, 10)})
    assert after.placed[moved(first, after)].all()
    assert not isle.is_contradicted(after)


def test_placements_all_over_the_map_contradict_it(start):
    isle, first = start
    assert isle.is_contradicted(
        dragged(isle, first, {r: 2 - first.xy[r] for r in range(0, 300, 10)})
    )
    assert not isle.is_contradicted(dragged(isle, first, {r: first.xy[r] + 2 for r in range(30)}))


def test_arrivals_join_their_field_and_strangers_lie_together_offshore():
    isle, first = drawn(PAPERS[:250])
    arrivals = read_papers(field_items("genetics", 3, seed=1) + field_items("opera", 3))
    after = grown(isle, first, arrivals)[1]
    distance = cdist(after.xy[250:], first.xy)
    assert len(moved(first, after)) == 0
    assert set(FIELD[distance[:3].argmin(axis=1)]) == {1}
    assert distance[3:].min() > 1.5 * max(
        distance[:3].min(axis=1).max(), pdist(after.xy[253:]).max()
    )


def test_an_arrival_goes_where_the_user_put_its_kind(start):
    isle, _ = start
    layout = isle.rearrange(pinned(300, {50 * field: (field, field % 2) for field in range(6)}))
    after = grown(isle, layout, read_papers(field_items("glaciers", 1, seed=1)))[1]
    assert np.linalg.norm(after.xy[-1] - (3, 1)) < 0.7
    assert after.pull[-1] > 0.5


def test_a_large_import_into_a_tiny_map_is_not_stacked():
    after = grown(*drawn(PAPERS[:3]), PAPERS[3:])[1]
    assert pdist(after.xy).min() > 1e-3


def test_questions_visit_every_field_before_any_twice(start):
    isle, layout = start
    for _ in range(6):
        row = isle.ask(layout, np.flatnonzero(~layout.placed))
        layout = dragged(isle, layout, {row: layout.xy[row]})
    assert sorted(FIELD[layout.placed]) == list(range(6))


records = st.sampled_from(
    [
        Paper(""),
        Paper("", title="the"),
        Paper("", year=-400, creators=(Creator(""),)),
        *PAPERS[48:52],
    ]
)
points = st.tuples(*[st.sampled_from([0.0, 0.5, 1e-12, -1e9, 1e9])] * 2)


@settings(max_examples=25)
@given(
    st.lists(records, min_size=1, max_size=16),
    st.lists(records, max_size=3),
    st.lists(points, min_size=1, max_size=5),
)
@pytest.mark.filterwarnings("error")
def test_twins_blanks_and_stacks_get_finite_places(library, arrivals, drops):
    papers = [replace(paper, key=str(i)) for i, paper in enumerate(library + arrivals)]
    isle, layout = drawn(papers[: len(library)])
    assert len(np.unique(layout.xy, axis=0)) == len(library)
    placements = {row % len(library): point for row, point in enumerate(drops)}
    layout = dragged(isle, layout, placements)
    isle.refit(layout)
    for each in (layout, isle.rearrange(layout)):
        method, after = grown(isle, each, papers[len(library) :]) if arrivals else (isle, each)
        assert np.isfinite([after.xy, after.home]).all()
        assert {row: tuple(after.xy[row]) for row in placements} == placements
        assert sum(method.explain(after, len(papers) - 1).criteria.values()) == pytest.approx(1)
