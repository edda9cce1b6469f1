from dataclasses import replace

import numpy as np
import pytest

from tests.libraries import field_items, planted_library
from zotero_isle.graph import neighbours
from zotero_isle.graph.novelty import NOVEL
from zotero_isle.graph.relation import unit_rows
from zotero_isle.graph.relations import Relations
from zotero_isle.library.paper import Collection, Paper, Tag
from zotero_isle.library.zotero_json import read_papers

PAPERS = read_papers(planted_library(fields=4, each=30)[0])
FIELD = np.arange(len(PAPERS)) // 30
ALL = np.arange(len(PAPERS))


def built(papers, *arguments):
    relations = Relations(papers, *arguments)
    assert len(relations.convolved) == len(papers)
    return relations


def test_a_relation_is_the_centred_cosine_of_its_rows():
    words = Relations(PAPERS).direct["words"]
    centred = words.matrix.toarray() - words.centre
    assert np.allclose(np.linalg.norm(words.matrix.toarray(), axis=1), 1, atol=1e-5)
    assert np.allclose(words.between(None, ALL), centred @ centred.T, atol=1e-5)


def test_every_way_to_a_similarity_agrees():
    rng = np.random.default_rng(0)
    vectors = unit_rows(rng.normal(1, 1, (len(PAPERS), 8)).astype(np.float32))
    vectors[3] = 0
    mixed = Relations(PAPERS, (), vectors).mixed
    whole = sum(mixed.weights[name] * part.between(None, ALL) for name, part in mixed.parts.items())
    rows, columns, coefficients = ALL[::3], ALL[3::7], rng.normal(size=(17, 2))
    assert np.allclose(mixed.between(rows, columns), whole[np.ix_(rows, columns)], atol=1e-5)
    assert np.allclose(mixed.between(None, ALL[:1]), whole[:, :1], atol=1e-5)
    assert np.allclose(
        mixed.apply(columns, coefficients), whole[:, columns] @ coefficients, atol=1e-4
    )
    assert not mixed.parts["vectors"].between(ALL[3:4], ALL).any()


def test_neighbours_are_of_one_field():
    rows, columns = Relations(PAPERS).neighbours.nonzero()
    assert (FIELD[rows] == FIELD[columns]).all()
    assert (rows != columns).all()


def test_the_approximate_search_finds_most_true_neighbours(monkeypatch):
    exact = Relations(PAPERS).neighbours.astype(bool)
    monkeypatch.setattr(neighbours, "_CELL", 15)
    monkeypatch.setattr(neighbours, "_CANDIDATES", 40)
    assert (Relations(PAPERS).neighbours.astype(bool) * exact).sum() > 0.9 * exact.sum()


@pytest.mark.parametrize(
    "titles",
    [
        ["Geschichte der Sprachwissenschaft", "Sprachwissenschaftliche Studien", "Der Kalte Krieg"],
        ["汉语方言的声调研究", "广东方言声调调查", "唐代的赋税制度"],
        ["تاريخ اللغة العربية", "دراسات في لغة العرب", "الاقتصاد في مصر"],
    ],
)
def test_titles_are_related_in_any_language(titles):
    relations = Relations([Paper(str(i), title=title) for i, title in enumerate(titles)])
    _, alike, unlike = relations.subject.between(np.array([0]), np.arange(3))[0]
    assert alike > unlike + 0.005


def test_importing_one_by_one_equals_importing_at_once():
    start, arrivals = built(PAPERS), read_papers(field_items("opera", 3))
    at_once, one_by_one = start.updated(PAPERS + arrivals), start
    for count in (1, 2, 3):
        one_by_one = one_by_one.updated(PAPERS + arrivals[:count])
    new = np.arange(len(PAPERS), len(at_once))
    assert np.allclose(
        *(each.mixed.between(None, new) for each in (at_once, one_by_one)), atol=1e-5
    )
    assert set(one_by_one.neighbour_lists.rows[new[0], :2]) == set(new[1:])


def test_an_edit_and_a_removal_leave_the_other_papers_as_they_were():
    before = built(PAPERS)
    after = before.updated([*PAPERS[1:5], replace(PAPERS[100], key=PAPERS[5].key), *PAPERS[6:]])
    assert np.array_equal(after.convolved[5:], before.convolved[6:])
    assert after.nearest(4, 1)[0][0] == after.row[PAPERS[100].key]
    assert (np.diff(after.neighbour_lists.similarity) <= 0).all()


def test_an_edit_of_nothing_that_relates_papers_computes_nothing():
    before = built(PAPERS)
    after = before.updated([replace(PAPERS[0], doi="10.1/x"), *PAPERS[1:]])
    assert after.convolved is before.convolved


def test_unlabelled_relations_know_nothing_of_the_users_filing():
    filed = [
        replace(p, tags=(Tag(f"t{i % 7}"),), collections=(f"C{i % 5}",))
        for i, p in enumerate(PAPERS)
    ]
    assert np.array_equal(Relations(filed).unlabelled.convolved, Relations(PAPERS).convolved)
    assert not np.array_equal(Relations(filed).convolved, Relations(PAPERS).convolved)


def test_sibling_collections_relate_their_papers_even_if_parents_form_a_loop():
    tree = [Collection("A", "A", "P"), Collection("B", "B", "P"), Collection("P", "P", "A")]
    papers = [Paper(key, collections=(key,)) for key in "ABCDEF"]
    similarity = Relations(papers, tree).direct["collections"].between(np.array([0]), np.arange(3))
    assert similarity[0, 1] > 0 > similarity[0, 2]


def test_links_become_a_relation_and_are_told():
    linked = built(PAPERS).updated(PAPERS, links={(PAPERS[0].key, PAPERS[99].key): 0.8})
    assert linked.direct["usage"].between(None, ALL[:1])[1:].argmax() + 1 == 99
    assert ("usage", PAPERS[0].title) in linked.shared(99, 0)
    assert ("venue", "Journal of Espionage") in linked.shared(0, 1)


def test_strangers_are_novel_though_they_resemble_each_other():
    arrivals = read_papers(field_items("opera", 4) + field_items("genetics", 2, seed=1))
    novelty = built(PAPERS).updated(PAPERS + arrivals).novelty(np.arange(6) + len(PAPERS))
    assert (novelty >= NOVEL).tolist() == [True] * 4 + [False] * 2
