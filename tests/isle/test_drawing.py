"""The first map and Rearrange."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from tests.isle.maps import FIELD, PAPERS, drawn, pinned
from zotero_isle.graph.relations import Relations
from zotero_isle.isle import tsne
from zotero_isle.isle.default import Isle
from zotero_isle.isle.sites import Sites
from zotero_isle.library.paper import Creator

CORNERS = np.array([(0, 0), (1, 0), (2, 0), (0, 1), (1, 1), (2, 1)], float)


def gaps(xy):
    return KDTree(xy).query(xy, 2)[0][:, 1]


def desk(groups, each, scale=1.0):
    rng = np.random.default_rng(0)
    rows = [
        row
        for group in np.unique(groups)
        for row in rng.permutation(np.flatnonzero(groups == group))[:each]
    ]
    return pinned(
        len(groups), {row: scale * (CORNERS[groups[row]] + rng.normal(0, 0.04, 2)) for row in rows}
    )


def test_the_grid_repels_as_all_pairs_would():
    z = (np.random.default_rng(0).normal(0, 6, (400, 2)) @ (1, 1j)).astype(np.complex64)
    apart = z[:, None] - z
    closeness = 1 / (1 + np.abs(apart) ** 2)
    exact = (apart * closeness**2).sum(axis=1) * len(z) / (closeness.sum() - len(z))
    assert np.linalg.norm(tsne._repulsion(z) - exact) < 0.2 * np.linalg.norm(exact)


def test_the_first_map_has_an_island_of_even_dots_for_each_field():
    layout = drawn(PAPERS)[1]
    assert len(set(zip(FIELD, layout.islands, strict=True))) == len(set(layout.islands)) == 6
    assert (layout.xy.min(), layout.xy.max()) == pytest.approx((0, 1))
    spacing = np.median(gaps(layout.xy))
    assert gaps(layout.xy).min() > 0.5 * spacing
    assert cdist(layout.xy, layout.xy)[FIELD[:, None] != FIELD].min() > 2.5 * spacing


def test_the_first_map_depends_on_the_seed_alone():
    relations = Relations(PAPERS[::3])
    first, again, other = (Isle(relations, seed).first_layout().xy for seed in (0, 0, 1))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


@pytest.mark.parametrize("each", [1, 3, 20])
@pytest.mark.parametrize("scale", [1e-3, 1e5])
def test_sites_are_found_at_any_scale(each, scale):
    sites = Sites.natural(desk(FIELD, each, scale))
    assert len(set(zip(FIELD[sites.rows], sites.labels, strict=True))) == len(sites) == 6


def test_placements_strewn_over_the_desk_are_not_one_site():
    points = np.random.default_rng(0).random((300, 2))
    assert len(Sites.natural(pinned(300, dict(enumerate(points))))) > 8


@pytest.mark.parametrize("scale", [1e-3, 1.0, 1e5])
def test_rearrange_fills_each_site_with_its_field(scale):
    before = desk(FIELD, 2, scale)
    after = Isle(Relations(PAPERS)).rearrange(before)
    assert np.array_equal(after.xy[before.placed], before.xy[before.placed])
    assert np.array_equal(cdist(after.xy / scale, CORNERS).argmin(axis=1), FIELD)
    assert gaps(after.xy)[~before.placed].min() > 0.01 * scale
    assert after.pull[~before.placed].mean() > 0.8


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("author", lambda paper: replace(paper, creators=(*paper.creators, Creator("Lovelace")))),
        ("venue", lambda paper: replace(paper, venue="Nature")),
        ("year", lambda paper: replace(paper, year=paper.year - 100)),
    ],
)
def test_an_island_that_cuts_across_the_topics_learns_its_rule(name, change):
    special = np.arange(250) % 10 == 0
    plain = [replace(paper, venue="Annals") for paper in PAPERS[:250]]
    papers = [change(p) if chosen else p for p, chosen in zip(plain, special, strict=True)]
    groups, relations = np.where(special, 5, FIELD[:250]), Relations(papers)

    def gathered(isle):
        layout = isle.rearrange(desk(groups, 5))
        return layout, np.mean(cdist(layout.xy, CORNERS).argmin(axis=1)[special] == 5)

    layout, share = gathered(isle := Isle(relations))
    assert share == 1 > gathered(Isle(relations, per_region=False))[1]
    follower = np.flatnonzero(special & ~layout.placed)[0]
    assert next(iter(isle.explain(layout, follower).criteria)) == name


def test_one_site_does_not_swallow_the_library():
    layout = Isle(Relations(PAPERS)).rearrange(pinned(300, {0: (2, 2), 1: (2.01, 2)}))
    there = np.linalg.norm(layout.xy - 2, axis=1) < 0.5
    assert set(FIELD[there]) == {0}
    assert len(set(layout.islands[there])) == 1 < len(set(layout.islands))
