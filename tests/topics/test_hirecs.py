from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from zotero_isle.topics.hierarchy import levels
from zotero_isle.topics.hirecs import rounds


def graph(links, size):
    dense = np.zeros((size, size))
    for one, other, *weight in links:
        dense[one, other] = dense[other, one] = weight[0] if weight else 1
    return sparse.csr_array(dense)


def cliques(*groups):
    return [pair for group in groups for pair in combinations(group, 2)]


def clusters(merges):
    return sorted(np.flatnonzero(column).tolist() for column in merges.T.toarray())


def test_only_mutual_best_partners_merge():
    # Gains, with 2m = 16: 0-1 is 4 - 4*5/16 = 2.75; 2-3 is 2 - 3*3/16 = 1.44; 3-4 is 1 - 3/16.
    chain = graph([(0, 1, 4), (1, 2, 1), (2, 3, 2), (3, 4, 1)], 5)
    assert clusters(next(rounds(chain))) == [[0, 1], [2, 3], [4]]


def test_a_node_with_two_equally_good_partners_is_split_between_them():
    merges = next(rounds(graph([(0, 1), (1, 2), (3, 4, 9)], 5)))
    assert clusters(merges) == [[0, 1], [1, 2], [3, 4]]
    assert merges[[1]].data.tolist() == [0.5, 0.5]


def test_a_hub_takes_its_satellites_in_one_round():
    star = graph([(0, leaf) for leaf in range(1, 50)] + [(50, 51, 99)], 52)
    assert clusters(next(rounds(star))) == [list(range(50)), [50, 51]]


def test_a_ring_of_cliques_is_cut_at_its_joints():
    groups = [list(range(start, start + 6)) for start in range(0, 36, 6)]
    joints = [(group[0], (group[-1] + 2) % 36) for group in groups]
    top = levels(graph(cliques(*groups) + joints, 36))[0]
    assert sorted(nodes.tolist() for nodes in top.clusters().values()) == groups
    assert not top.guests()


def test_a_node_in_two_cliques_belongs_to_both():
    top = levels(graph(cliques(range(7), range(6, 13)), 13))[0]
    assert {top.first[6], top.second[6]} == {top.first[0], top.first[12]}
    assert np.flatnonzero(top.second >= 0).tolist() == [6]


def test_finer_levels_find_the_parts_of_a_cluster():
    parts = [range(start, start + 8) for start in range(0, 480, 8)]
    wholes = [(a, b, 0.45) for a, b in cliques(*(range(n, n + 24) for n in range(0, 480, 24)))]
    top, finer, _ = levels(graph(wholes + cliques(*parts), 480))
    assert {len(nodes) for nodes in top.clusters().values()} == {24}
    assert sorted(nodes.tolist() for nodes in finer.clusters().values()) == [*map(list, parts)]


@given(st.lists(st.tuples(st.integers(0, 24), st.integers(0, 24), st.integers(1, 2)), max_size=90))
def test_any_graph_shrinks_each_round_and_nests(links):
    network = graph(links, 25)
    for merges in rounds(network):
        assert merges.shape[1] < merges.shape[0]
        assert merges.sum(axis=1) == pytest.approx(1)
    found = levels(network)
    for parent, child in pairwise(found):
        for nodes in child.clusters().values():
            assert len(set(parent.first[nodes])) == 1
            assert parent.first[nodes[0]] >= 0
