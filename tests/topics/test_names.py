from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.topics.shelves import planted, shelves
from zotero_isle.errors import IsleError
from zotero_isle.graph.relations import Relations
from zotero_isle.library.paper import Collection, Creator, Paper, Tag
from zotero_isle.topics.names import Namer

SPIES = """Cold War espionage in Berlin | The myths of Cold War espionage
    | Women and Cold War espionage | Cold War Espionage: A Reader | Filming Cold War espionage"""
IDEAS = """Method in the history of ideas | The History of Ideas and Its Critics
    | Is the history of ideas dead? | Concepts in the history of ideas"""


def names(*groups, **options):
    papers, rows = shelves(*groups)
    return Namer(Relations(papers), **options).name(rows)


def test_a_name_is_a_phrase_with_the_capitals_of_a_sentence():
    assert names(SPIES, IDEAS) == ["Cold War espionage", "History of ideas"]


def test_half_a_phrase_is_no_name():
    lines = """Testing of software product lines | Software product lines in cars
        | Evolution of a software product line | Why software product lines?"""
    assert names(lines, IDEAS)[0] == "Software product lines"


def test_german_names_lose_the_ending_that_an_article_gave_them():
    assert names(
        """Einführung in die historische Sprachwissenschaft
        | Methoden der historischen Sprachwissenschaft
        | Beiträge zur historischen Sprachwissenschaft
        | Grenzen der historischen Sprachwissenschaft""",
        """Die Weimarer Republik und ihre Feinde | Das Ende der Weimarer Republik
        | Frauen in der Weimarer Republik""",
    ) == ["Historische Sprachwissenschaft", "Weimarer Republik"]


REICH = """Alltag im Dritten Reich | Die Kirchen im Dritten Reich | Musik im Dritten Reich
    | Das Dritte Reich und die dritte Welt"""
KRIEG = """Spione im Kalten Krieg | Berlin im Kalten Krieg | Sport im Kalten Krieg
    | Aus der kalten Heimat"""


def test_a_german_name_is_in_the_nominative_or_keeps_its_preposition():
    assert names(REICH, KRIEG) == ["Das Dritte Reich", "Im Kalten Krieg"]


def test_marking_a_german_name_generic_removes_it_in_every_case():
    assert "Dritte" not in names(REICH, KRIEG, generic={"Das Dritte Reich": True})[0]


def test_a_german_name_is_a_noun():
    garden = """Der Garten: einfach und schön | Gemüse: einfach für alle | Obst: einfach und gut
        | Rosen für den Garten: einfach | Mit Kindern im Garten"""
    assert names(garden, REICH)[0] == "Garten"


def test_a_german_noun_before_a_genitive_is_no_adjective():
    europe = "Das Ende Europas | Vom Ende Europas | Nach dem Ende Europas"
    assert names(europe, REICH)[0] == "Ende Europas"


def test_arabic_names_are_no_blessings_possessives_or_halves_of_a_name():
    assert names(
        """أخلاق النبي صلى الله عليه وسلم | مولد النبي صلى الله عليه وسلم
        | غزوات النبي صلى الله عليه وسلم""",
        "الأغنام: تربيتها | الأغنام، تربيتها وأمراضها | الماعز: تربيتها | الأغنام في البادية",
        "الصبر لابن أبي الدنيا | الشكر لابن أبي الدنيا | الورع لابن أبي الدنيا",
    ) == ["النبي", "الأغنام", "ابن أبي الدنيا"]


def test_arabic_names_lose_their_prefixes():
    assert names(
        """تاريخ الدولة العثمانية في الشام | مصر والدولة العثمانية
        | أوروبا والدولة العثمانية | الجيش بالدولة العثمانية""",
        """دراسة في الشعر الجاهلي | الصورة في الشعر الجاهلي | الشعر الجاهلي: دراسة تحليلية""",
    ) == ["الدولة العثمانية", "الشعر الجاهلي"]


def test_chinese_names_are_whole_words():
    assert names(
        "基于注意力的机器翻译研究 | 低资源机器翻译评测 | 机器翻译中的术语问题 | 藏汉机器翻译研究",
        "城市土地利用变化研究 | 黄河流域土地利用格局 | 土地利用与碳排放 | 山区土地利用规划研究",
        "农民政治参与的困境 | 青年网络政治参与研究 | 女性政治参与初探",
    ) == ["机器翻译", "土地利用", "政治参与"]


def test_a_group_with_two_subjects_is_named_for_both():
    mixed = """Trade in Venice | The doges of Venice | Venice at war | Art in Venice
        | Banks of Genoa | Genoa and the sea | Plague in Genoa | Genoa: a portrait | Maps | Salt"""
    assert names(mixed, IDEAS)[0] in ("Venice & Genoa", "Genoa & Venice")


def test_a_name_goes_to_the_group_that_it_fits_best():
    weaker = "Cold War espionage on radio | Cold War espionage and radio | The radio | Sport"
    assert names(weaker, SPIES, IDEAS)[:2] == ["Radio", "Cold War espionage"]


def test_a_taken_name_is_not_given_in_another_spelling():
    papers, rows = shelves(SPIES, IDEAS)
    (name,) = Namer(Relations(papers)).name(rows[1:], taken=["HISTORY OF IDEA"])
    assert name != "History of ideas"


def filed(tree, **fields):
    papers, rows = shelves(SPIES, IDEAS)
    papers = [replace(p, **fields) if row in rows[0][:4] else p for row, p in enumerate(papers)]
    return Namer(Relations(papers, tree)).name(rows)


def test_the_users_own_collection_is_the_name_when_it_fits():
    tree = [Collection("A", "01 Spies"), Collection("B", "02 Rest"), Collection("C", "03 More")]
    assert filed(tree, collections=("A",)) == ["Spies", "History of ideas"]


def test_their_own_tag_is_too_but_not_an_automatic_one():
    assert filed([], tags=(Tag("tradecraft"),))[0] == "Tradecraft"
    assert filed([], tags=(Tag("tradecraft", automatic=True),))[0] == "Cold War espionage"


def test_a_tag_on_most_of_the_library_names_nothing():
    papers, rows = shelves(SPIES, IDEAS)
    papers[1:] = [replace(paper, tags=(Tag("reader"),)) for paper in papers[1:]]
    assert Namer(Relations(papers)).name(rows) == ["Cold War espionage", "History of ideas"]


def test_papers_that_share_only_an_author_are_named_for_them():
    papers, rows = shelves("Salt | Maps | Bells", IDEAS)
    papers[:3] = [replace(p, creators=(Creator("Bloch", "Marc"),)) for p in papers[:3]]
    assert Namer(Relations(papers)).name(rows)[0] == "Marc Bloch"


def test_a_marked_term_is_in_no_name():
    (name, _) = names(SPIES, IDEAS, generic={"cold wars": True})
    assert "espionage" in name.lower()
    assert "Cold War" not in name


def test_a_mark_replaces_one_for_another_spelling():
    namer = Namer(Relations(shelves(SPIES)[0]), {"Archives": True})
    assert namer.with_mark("archive", False) == {"archive": False}
    assert namer.with_mark("ARCHIVE", None) == {}
    with pytest.raises(IsleError, match="never a name"):
        namer.with_mark("of the", True)


def test_newcomers_are_named_without_reading_the_library_again():
    papers, _ = planted(6, 80)
    namer = Namer(Relations(papers))
    namer.name([np.arange(10)])
    later = namer.updated(Relations([*papers, *shelves(SPIES)[0]]))
    assert later.name([np.arange(480, 485)]) == ["Cold War espionage"]
    assert later.lexicon is namer.lexicon


@given(st.lists(st.one_of(st.text(max_size=30), st.text("ab 的语ال-'", max_size=12)), max_size=8))
def test_any_titles_get_distinct_names(titles):
    papers = [Paper(f"K{row}", title=title) for row, title in enumerate(titles * 2)]
    groups = [np.array([row, row + len(titles)]) for row in range(len(titles))]
    found = Namer(Relations(papers)).name(groups, taken=["Untitled"])
    assert len({name.casefold() for name in found} - {"untitled"}) == len(groups)
    assert all(name and name == name.strip() for name in found)
