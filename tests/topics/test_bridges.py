from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse

from tests.topics.shelves import between, explore, planted
from zotero_isle.errors import IsleError
from zotero_isle.library.paper import Creator, Paper, Tag
from zotero_isle.topics.bridges.ends import End
from zotero_isle.topics.bridges.lda import lda
from zotero_isle.topics.bridges.note import as_note

PAPERS, KEYS = planted(5, 30)
FIELD = {key: field for field, keys in KEYS.items() for key in keys}
# Espionage reaches phonology only through genetics, glaciers hang on genetics, banking on nothing.
LINKED = [
    *PAPERS,
    *between("espionage", "genetics"),
    *between("genetics", "phonology"),
    *between("genetics", "glaciers"),
]


@pytest.fixture(scope="module")
def explorer():
    return explore(LINKED)


def fields(bridge):
    """The field of most of each step's papers, without repeats. All joins are genetics."""
    each = ([FIELD.get(key, "genetics") for key in step.keys] for step in bridge.steps)
    return list(dict.fromkeys(max(some, key=some.count) for some in each))


def test_lda_separates_two_vocabularies_from_a_poor_start():
    counts = sparse.csr_array(np.kron(np.eye(2), np.full((4, 3), 5.0)))
    start = np.full((8, 2), 0.5)
    start[0] = 0.6, 0.4
    mixes, topics = lda(counts, start)
    assert mixes.argmax(axis=1).tolist() == [0] * 4 + [1] * 4
    assert topics[0, :3].sum() > 0.99


def test_the_route_leads_through_the_field_that_joins_the_ends(explorer):
    assert fields(explorer.bridge("spies", "vowels")) == ["espionage", "genetics", "phonology"]
    assert fields(explorer.bridge("vowels", "spies")) == ["phonology", "genetics", "espionage"]


def test_an_end_is_a_key_a_title_an_author_a_region_or_a_term(explorer):
    paper, region = PAPERS[0], End("My Spies", KEYS["espionage"])
    for end in (f" {paper.key.lower()}", paper.title, paper.creators[0].family, "my spies", region):
        bridge = explorer.bridge(end, "Genomes", regions=[region])
        assert fields(bridge) == ["espionage", "genetics"]


def test_it_says_when_there_is_no_real_connection(explorer):
    bridge = explorer.bridge("spies", "inflation")
    assert not bridge.connected
    assert bridge.steps == ()
    assert not explorer.bridge("spies", "vowels", via="inflation").connected


def test_it_can_be_led_through_a_chosen_topic(explorer):
    bridge = explorer.bridge("spies", "vowels", via="moraine")
    assert "moraine" in [step.name for step in bridge.steps[1:-1]]
    assert fields(bridge) == ["espionage", "genetics", "glaciers", "phonology"]


def test_finer_detail_takes_more_steps(explorer):
    coarse, fine = (explorer.bridge("spies", "vowels", detail=n).steps for n in (1, 5))
    assert len(coarse) < len(fine)


@pytest.mark.parametrize("favour", ["tags", "authors"])
def test_a_favoured_kind_of_term_comes_first(favour):
    marks = {"tags": (Tag("Cabinet"),)} if favour == "tags" else {"creators": (Creator("Cabinet"),)}
    explorer = explore(
        [replace(p, **marks) if FIELD.get(p.key) == "espionage" else p for p in LINKED]
    )
    assert explorer.bridge("spies", "genome").steps[0].terms[0] != "Cabinet"
    assert explorer.bridge("spies", "genome", favour=favour).steps[0].terms[0] == "Cabinet"


def test_the_matching_sentence_is_found_within_the_abstract():
    padded = [
        replace(p, abstract=f"Note {p.key} is here. {p.abstract} That is all.") for p in PAPERS
    ]
    for step in explore(padded).bridge(PAPERS[0].key, PAPERS[1].key).steps:
        for found in step.papers:
            assert found.abstract[slice(*found.sentence)].startswith("We study")
            assert found.abstract[found.sentence[1] :] == " That is all."


def test_a_paper_imported_just_now_can_be_an_end():
    papers, _ = planted(6, 80)
    before = explore(papers)
    before.concepts(papers[0].key)
    relations = before.relations.updated([*between("opera", "banking"), *papers])
    after = before.updated(relations, before.namer.updated(relations))
    assert after.bridge("soprano", "inflation").connected


@pytest.mark.parametrize(
    ("ends", "options", "message"),
    [
        (("spies", "zebras"), {}, "matches “zebras”"),
        (("spies", " "), {}, "Nothing in this library"),
        (("spies", "Spy"), {}, "same papers"),
        (("spies", "vowels"), {"detail": 9}, "from 1 to 5"),
        (("spies", "vowels"), {"favour": "cats"}, "phrases, tags, authors"),
    ],
)
def test_a_wrong_request_is_explained(explorer, ends, options, message):
    with pytest.raises(IsleError, match=message):
        explorer.bridge(*ends, **options)


def test_two_papers_are_library_enough():
    pair = [Paper("A", title="Salt trade in Venice"), Paper("B", title="Salt trade in Genoa")]
    assert explore(pair).bridge("A", "B").path == ("A", "B")
    assert not explore([Paper("A"), Paper("B")]).bridge("A", "B").connected


def test_markup_stays_text_in_a_note():
    explorer = explore([replace(p, title=f"<img src=x> {p.title}") for p in LINKED])
    bridge = explorer.bridge("spies", "vowels")
    note = as_note(bridge, "<b>Mine</b>", explorer.paper, "library")
    assert "<img" not in note
    assert note.startswith("<h1>&lt;b&gt;Mine")
    assert f"zotero://select/library/items/{bridge.steps[0].papers[0].key}" in note
