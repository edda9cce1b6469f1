import random
from dataclasses import replace

import pytest

from tests.libraries import field_items, planted_library
from zotero_isle import LibraryMap
from zotero_isle.errors import IsleError
from zotero_isle.graph.relations import Relations
from zotero_isle.library.paper import Collection, Paper, Tag
from zotero_isle.library.zotero_json import read_papers
from zotero_isle.tagging import learner
from zotero_isle.tagging.tagger import Tagger

ITEMS, FIELDS = planted_library(fields=4, each=40)
FIELD_OF = {key: field for field, keys in FIELDS.items() for key in keys}
PAPERS = read_papers(ITEMS)


def tagged(names_of):
    return [replace(paper, tags=tuple(map(Tag, names_of(paper.key)))) for paper in PAPERS]


def arrival(field):
    return read_papers(field_items(field, 1, seed=1))[0]


def after_import(papers, paper, collections=()):
    relations = Relations(papers, collections)
    tagger = Tagger(relations)
    tagger.prepare()
    return tagger.updated(relations.updated([*papers, paper], collections)).suggest(paper.key)


BY_FIELD = tagged(lambda key: [FIELD_OF[key]])


@pytest.fixture
def fits(monkeypatch):
    """Grows by one each time that the tagger learns."""
    made, real = [], learner.Predictor
    monkeypatch.setattr(learner, "Predictor", lambda *given: made.append(1) or real(*given))
    return made


@pytest.mark.parametrize("field", FIELDS)
def test_an_import_is_sure_of_its_own_tag_alone(field):
    found = after_import(BY_FIELD, arrival(field))
    assert [(each.name, each.kind) for each in found if each.sure] == [(field, "tag")]
    assert found[0].probability > 0.9
    assert any(paper.title in found[0].reason for paper in BY_FIELD if paper.tags[0].name == field)


def test_collections_are_suggested_by_name_and_key():
    collections = [Collection(f"K{field}", field.title()) for field in FIELDS]
    papers = [replace(paper, collections=(f"K{FIELD_OF[paper.key]}",)) for paper in PAPERS]
    best = after_import(papers, arrival("genetics"), collections)[0]
    assert (best.kind, best.name, best.value) == ("collection", "Genetics", "Kgenetics")
    inner = Collection("inner", "Inner", parent="Kgenetics")
    filed = replace(arrival("genetics"), collections=("inner",))
    assert "Genetics" not in [s.name for s in after_import(papers, filed, [*collections, inner])]


@pytest.mark.parametrize("share", [0.1, 0.5])
def test_unpredictable_rare_and_automatic_tags_are_left_out(share):
    rng, rare = random.Random(0), FIELDS["genetics"][:4]
    papers = tagged(
        lambda key: (
            [FIELD_OF[key]] + ["to read"] * (rng.random() < share) + ["rare"] * (key in rare)
        )
    )
    papers = [replace(p, tags=(*p.tags, Tag(p.venue, automatic=True))) for p in papers]
    tagger = Tagger(Relations(papers))
    assert tagger.predictable("tag") == sorted(FIELDS)
    assert tagger.lacking("tag", "to read") == tagger.lacking("tag", "rare") == []
    assert {each.name for paper in papers[::9] for each in tagger.suggest(paper.key)} <= set(FIELDS)


def test_a_few_examples_give_a_suggestion_but_no_certainty():
    papers = [paper for paper in BY_FIELD if paper.key in FIELDS[FIELD_OF[paper.key]][:6]][:12]
    found = after_import(papers, arrival("genetics"))
    assert found[0].name == "genetics"
    assert not any(each.sure for each in found)


def test_a_paper_from_another_field_is_sure_of_nothing():
    mostly_one = [paper for i, paper in enumerate(BY_FIELD) if i < 40 or i % 8 == 0]
    for stranger in (arrival("opera"), Paper("blank")):
        assert not any(each.sure for each in after_import(mostly_one, stranger))


def test_a_lone_tag_finds_the_papers_that_lack_it():
    missed = FIELDS["glaciers"][:6]
    papers = tagged(lambda key: ["ice"] * (FIELD_OF[key] == "glaciers" and key not in missed))
    assert {each.key for each in Tagger(Relations(papers)).lacking("tag", "ice")} == set(missed)


def test_a_tag_given_to_a_third_of_its_subject_is_never_sure():
    papers = tagged(lambda key: [FIELD_OF[key]] * (key in FIELDS[FIELD_OF[key]][::3]))
    found = after_import(papers, arrival("genetics"))
    assert found[0].name == "genetics"
    assert not found[0].sure


def test_a_large_import_is_not_taken_for_papers_passed_over():
    old = [replace(paper, date_added="2020-01-01") for paper in BY_FIELD]
    new = [
        replace(p, date_added="2024-01-01") for p in read_papers(field_items("genetics", 200, 1))
    ]
    found = Tagger(Relations(old + new)).lacking("tag", "genetics")
    assert sum(each.sure for each in found) > 150


def test_imports_and_single_edits_need_no_new_learning(fits):
    atlas, new = LibraryMap(BY_FIELD), arrival("genetics")
    atlas.tagger.prepare()
    atlas.update([new])
    assert atlas.suggest_tags(new.key)[0].name == "genetics"
    atlas.remove(FIELDS["genetics"][:2])
    atlas.update([replace(arrival("glaciers"), key=new.key)])
    assert atlas.suggest_tags(new.key)[0].name == "glaciers"
    atlas.update([replace(arrival("glaciers"), key=new.key, tags=(Tag("glaciers"),))])
    assert "glaciers" not in [each.name for each in atlas.suggest_tags(new.key)]
    assert len(fits) == 1


def test_a_new_tag_is_learned_when_it_is_asked_about():
    atlas = LibraryMap(BY_FIELD)
    atlas.tagger.prepare()
    atlas.update([replace(paper, tags=(*paper.tags, Tag("spies"))) for paper in BY_FIELD[:12]])
    found = atlas.tagger.lacking("tag", "spies")
    assert {FIELD_OF[each.key] for each in found} == {"espionage"}


def test_a_deleted_tag_is_no_longer_suggested():
    atlas, new = LibraryMap(BY_FIELD[:128]), arrival("glaciers")
    atlas.update([new])
    assert atlas.suggest_tags(new.key)[0].name == "glaciers"
    atlas.update(PAPERS[120:128])
    assert "glaciers" not in [each.name for each in atlas.suggest_tags(new.key)]


@pytest.mark.parametrize("tags", [(), (Tag("all"),)])
@pytest.mark.parametrize("size", [1, 6])
def test_nothing_to_learn_from(size, tags):
    tagger = Tagger(Relations([Paper(str(i), tags=tags) for i in range(size)] + [Paper("new")]))
    assert tagger.suggest("new") == tagger.lacking("tag", "all") == []
    with pytest.raises(IsleError, match="no paper gone"):
        tagger.suggest("gone")
