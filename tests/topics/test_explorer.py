from dataclasses import replace

import numpy as np
import pytest

from tests.libraries import FIELDS, field_items, real_library
from tests.topics.shelves import between, explore, planted
from zotero_isle import LibraryMap
from zotero_isle.errors import IsleError
from zotero_isle.library.paper import Paper, Tag
from zotero_isle.library.zotero_json import read_papers

PAPERS, KEYS = planted(4, 25)


def later(explorer, papers):
    relations = explorer.relations.updated(papers)
    return explorer.updated(relations, explorer.namer.updated(relations))


def test_topics_are_the_planted_fields():
    topics = explore(PAPERS).topics()
    assert sorted(sorted(topic.keys) for topic in topics) == sorted(map(sorted, KEYS.values()))
    for topic in topics:
        (field,) = (field for field, keys in KEYS.items() if topic.keys[0] in keys)
        assert topic.name.lower().split()[0] in FIELDS[field]


@pytest.mark.parametrize("count", [0, 1, 2, 5])
@pytest.mark.parametrize("blank", [False, True])
def test_tiny_and_blank_libraries_have_no_trouble(count, blank):
    papers = [Paper(paper.key) if blank else paper for paper in PAPERS[:count]]
    explorer = explore(papers)
    assert len(explorer.topics()) <= count // 4
    assert explorer.straddlers() == explorer.generic_terms() == []
    assert len(explorer.labels(np.zeros((count, 2)))) <= 1
    for paper in papers:
        assert not (blank and any(explorer.concepts(paper.key)))


def test_a_paper_on_two_fields_straddles_them():
    explorer = explore([*PAPERS, *between("espionage", "genetics")])
    straddler = explorer.straddlers()[0]
    assert straddler.key.startswith("espionage-genetics")
    own, other = map(explorer.topic, straddler.topics)
    assert straddler.key in own.keys
    assert straddler.key in other.also


def test_an_import_joins_a_topic_and_renames_none():
    before = explore(PAPERS)
    assert not before.ready
    names = {topic.name for topic in before.topics()}
    (arrival,) = read_papers(field_items("glaciers", 1, seed=9))
    after = later(before, [*PAPERS[1:], arrival])
    assert after.ready
    assert {topic.name for topic in after.topics()} == names
    (home,) = (topic for topic in after.topics() if arrival.key in topic.keys)
    assert set(home.keys) == {*KEYS["glaciers"], arrival.key}


def test_a_large_import_has_the_topics_found_afresh():
    before = explore(PAPERS)
    before.build()
    after = later(before, [*PAPERS, *read_papers(field_items("opera", 25))])
    assert not after.ready
    assert len(after.topics()) == 5


def test_labels_lie_on_their_papers_and_leave_out_region_names():
    explorer = explore(PAPERS)
    corners = np.repeat([[0, 0], [0, 1], [1, 0], [1, 1]], 25, axis=0)
    xy = corners + np.random.default_rng(0).normal(0, 0.03, (100, 2))
    labels = explorer.labels(xy)
    assert len(labels) >= 4
    for label in labels:
        row = explorer.relations.row[explorer.topic(label["text"]).keys[0]]
        assert (label["x"], label["y"]) == pytest.approx(corners[row], abs=0.1)
    assert explorer.labels(xy, [label["text"] for label in labels]) == []
    assert explorer.labels(np.full((100, 2), np.nan)) == []


def test_a_topic_that_has_only_a_number_for_a_name_gets_no_label(monkeypatch):
    def numbered(_, groups):
        return [f"Untitled {number}" for number in range(len(groups))]

    monkeypatch.setattr("zotero_isle.topics.names.Namer.name", numbered)
    explorer = explore(PAPERS)
    labels = explorer.labels(np.repeat([[0, 0], [0, 1], [1, 0], [1, 1]], 25, axis=0))
    assert explorer.topics() and not any("Untitled" in label["text"] for label in labels)


def test_concepts_are_known_or_new_and_spelt_as_the_users_tags():
    papers = [replace(PAPERS[0], tags=(Tag("Glaciers"),)), *PAPERS[1:]]
    new = Paper("NEW", title="Moraine and glacier under volcanic ash", tags=(Tag("moraine"),))
    concepts = later(explore(papers), [*papers, new]).concepts("NEW")
    assert concepts == (["Glaciers"], ["volcanic ash"])
    marked = explore([*papers, new], generic={"glacier": True, "ash": True})
    assert marked.concepts("NEW") == ([], [])


def test_the_inbox_is_ranked_by_what_the_user_cares_for():
    inbox = [keys[0] for keys in KEYS.values()]
    explorer = explore(PAPERS)
    for field, keys in KEYS.items():
        assert explorer.rank(inbox, keys[5:9])[0] == KEYS[field][0]
    assert explorer.rank([*inbox, "GONE"], []) == inbox


def test_unknown_names_and_keys_are_told_so():
    with pytest.raises(IsleError, match="no topic"):
        explore(PAPERS).topic("Nonsense")
    with pytest.raises(IsleError, match="no paper"):
        explore(PAPERS).concepts("NONSENSE")


def test_a_real_library_gets_finer_labels_in_its_scene():
    atlas = LibraryMap(real_library("continual-learning")["items"], vectors=None)
    assert atlas.scene()["labels"] == []
    atlas.explorer.build()
    scene = atlas.scene()
    texts = [label["text"] for label in scene["labels"]]
    assert len(texts) == len(set(texts)) > 5
    assert not {region["name"] for region in scene["regions"]} & set(texts)
    assert {"paper", "demonstrate"} <= set(atlas.explorer.generic_terms())
