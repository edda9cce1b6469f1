import pytest

from zotero_isle.graph.conventions import Conventions, author_id
from zotero_isle.graph.terms import stop_words, terms, tokens
from zotero_isle.library.paper import Creator, Paper

ENGLISH = ["The origins of the Cold War", "War and peace in the age of empire", "Cold War spies"]
GERMAN = ["Wie es war und wie es wurde", "Die Geschichte der Sprache war auch eine der Schrift"]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Théories naïves", "theory naive"),
        ("cafe\u0301", "CAFÉ"),
        ("Straße", "STRASSE"),
        ("ﬁelds", "field"),
        ("اللُّغَة العربية", "لغه عربي"),
        ("بالإسلام", "اسلام"),
        ("الإلكترونية الألبان", "إلكتروني ألبان"),
        ("١٩٤٨ ۱۹۷۹", "1948 1979"),
        ("Ёлка", "елка"),
    ],
)
def test_spellings_of_a_word_are_one_term(one, other):
    assert terms(one, frozenset()) == terms(other, frozenset()) != []


def test_chinese_is_cut_into_pairs_that_no_particle_joins():
    assert tokens("汉语方言的声调 GIS研究") == ["汉语", "语方", "方言", "声调", "GIS", "研究"]


def test_vowel_signs_stay_in_their_word():
    assert tokens("हिन्दी भाषा।") == ["हिन्दी", "भाषा"]


def test_a_word_ends_at_punctuation_and_at_a_hyphen():
    assert tokens("Anglo-Saxon law: a study") == ["Anglo", "Saxon", "law", "a", "study"]


def test_a_word_is_a_stop_word_only_in_its_own_language():
    assert "war" in stop_words(GERMAN)
    mixed = stop_words(ENGLISH * 3 + GERMAN)
    assert "war" not in mixed
    assert {"the", "der", "und"} <= mixed


def test_arabic_function_words_are_left_out():
    text = "دور التعليم في التنمية من منظور إسلامي على مر العصور"
    assert len(terms(text, stop_words([text]))) == len(text.split()) - 3


def venues(*names):
    papers = [Paper(str(i), venue=name) for i, name in enumerate(names)]
    return list(map(Conventions(papers).venue, papers))


@pytest.mark.parametrize(
    "names",
    [
        ("Stat Med", "Statistics in Medicine", "Stat. Med."),
        ("J Am Stat Assoc", "Journal of the American Statistical Association"),
        ("Proceedings of the 12th Workshop on Parsing", "Third Workshop on Parsing (1999)"),
    ],
)
def test_the_names_of_a_venue_are_one(names):
    assert len(set(venues(*names))) == 1


def test_venues_that_only_look_alike_stay_apart():
    names = "Biometrics", "Biometrika", "Intelligence Studies", "International Studies"
    assert len(set(venues(*names))) == len(names)


def test_an_author_is_known_by_family_name_and_initial():
    assert author_id(Creator("Müller", "Hans-Peter")) == author_id(Creator("MULLER", "H."))
    assert author_id(Creator("王", "小明")) != author_id(Creator("王", "小红"))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (Creator("王", "小明"), Creator("王小明")),
        (Creator("欧阳", "修"), Creator("欧阳 修")),
        (Creator("김", "민수"), Creator("김민수")),
        (Creator("العروي", "عبد الله"), Creator("عبدالله العروى")),
        (Creator("Лотман", "Юрий"), Creator("Лотман", "Ю. М.")),
        (Creator("O’Brien", "Peter"), Creator("O'Brien", "P.")),
        (Creator("Lévi‐Strauss", "Claude"), Creator("Levi-Strauss", "C.")),
    ],
)
def test_an_author_is_the_same_however_the_name_was_entered(one, other):
    assert author_id(one) == author_id(other)


def test_arabic_authors_are_not_confused_by_an_initial():
    assert author_id(Creator("حسن", "محمد")) != author_id(Creator("حسن", "محمود"))


def test_a_blurb_on_many_works_is_no_abstract_but_that_of_duplicates_is():
    blurbs = [
        Paper(f"B{i}", title=f"Work {i}", abstract=f"Published in vol. {i}") for i in range(3)
    ]
    twins = [Paper(f"T{i}", title="Twin", abstract="About twins") for i in range(3)]
    conventions = Conventions(blurbs + twins)
    assert (conventions.abstract(blurbs[0]), conventions.abstract(twins[0])) == ("", "About twins")
