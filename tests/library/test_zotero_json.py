import pytest

from zotero_isle.errors import IsleError
from zotero_isle.library.paper import Collection, Creator, Paper, Tag
from zotero_isle.library.text import plain, year_in
from zotero_isle.library.zotero_json import read_collections, read_papers


def one(**fields):
    (paper,) = read_papers([{"key": "K", "itemType": "book", **fields}])
    return paper


def test_the_envelope_is_optional_and_papers_pass_through():
    data = {"key": "K", "itemType": "book", "title": "T", "date": "1999"}
    paper = Paper("K", "book", "T", year=1999)
    assert read_papers([data, {"key": "K", "data": data}, paper]) == [paper] * 3


def test_only_records_outside_the_trash_are_papers():
    items = [
        {"key": kind, "itemType": kind} for kind in ("note", "attachment", "annotation", "map")
    ]
    items += [{"key": "T", "itemType": "book", "deleted": flag} for flag in (1, True)]
    assert read_papers(items) == [Paper("map", "map")]


@pytest.mark.parametrize(
    "fields",
    [
        {"caseName": "T", "dateDecided": "1954", "reporter": "V", "court": "Other"},
        {"nameOfAct": "T", "dateEnacted": "1954", "code": "V"},
        {"title": "T", "issueDate": "1954", "issuingAuthority": "V"},
        {"subject": "T", "date": "1954", "archive": "V"},
        {"title": "T", "date": 1954, "bookTitle": "V", "publisher": "Other"},
        {"title": "T", "date": "1954", "proceedingsTitle": "", "conferenceName": "V"},
        {"title": "T", "date": "1954", "university": "V"},
    ],
)
def test_each_type_names_its_fields_in_its_own_way(fields):
    paper = one(**fields)
    assert (paper.title, paper.year, paper.venue) == ("T", 1954, "V")


@pytest.mark.parametrize(("typed", "parsed"), [("3/4/98", "1998-03-04"), ("1419 AH", "1419")])
def test_zoteros_reading_of_a_date_serves_where_ours_finds_no_year(typed, parsed):
    item = {"meta": {"parsedDate": parsed}, "data": {"key": "K", "date": typed}}
    assert read_papers([item])[0].year == 1998


@pytest.mark.parametrize(
    ("date", "year"),
    [
        *[("Spring 1998", 1998), ("1998/99", 1998), ("04.03.1998", 1998), ("19980304", 1998)],
        *[("1998年3月", 1998), ("١٩٩٨", 1998), ("c. 850", 850), ("n.d.", None), ("0000", None)],
        *[("١٤٢٦ هـ", 2005), ("1411هـ - 1991م", 1991), ("808 AH", 1406), ("1380 ه.ش", 1380)],
        *[("民國103年6月", 2014), ("二〇〇五年三月", 2005), ("MARCH 1998", 1998)],
    ],
)
def test_years(date, year):
    assert year_in(date) == year


@pytest.mark.parametrize(
    "moment", ["2020-01-01T23:30:00Z", "2020-01-01 23:30:00", "2020-01-02T05:00:00+0530"]
)
def test_dates_added_are_in_utc(moment):
    assert one(dateAdded=moment).date_added == "2020-01-01T23:30:00Z"


def test_editors_stand_for_a_work_only_when_it_has_no_maker():
    editor = {"creatorType": "editor", "firstName": "E", "lastName": "Ditor"}
    director = {"creatorType": "director", "name": "黒澤明"}
    assert one(creators=[editor, director, {"name": " "}]).creators == (Creator("黒澤明"),)
    assert one(creators=[editor]).creators == (Creator("Ditor", "E"),)


def test_tags_and_both_shapes_of_relations():
    uri = "http://zotero.org/users/1/items/"
    paper = one(
        tags=[{"tag": "b", "type": 1}, {"tag": "<i>a</i>"}],
        relations={"dc:replaces": uri + "OLD", "dc:relation": [uri + "A", uri + "B"]},
    )
    assert paper.tags == (Tag("<i>a</i>"), Tag("b", automatic=True))
    assert (paper.replaces, paper.related) == (("OLD",), ("A", "B"))


@pytest.mark.parametrize(
    ("field", "text"),
    [
        ('<i>Homo</i> H<sub>2</sub>O <span class="nocase">iOS</span>', "Homo H2O iOS"),
        ("<jats:p>One.</jats:p><jats:p>Two&nbsp;&amp;\n three</jats:p>", "One. Two & three"),
        ("Cafe\u0301 hy\xadphen\x00", "Café hyphen"),
        ("می\u200cخواهم", "می\u200cخواهم"),
        *[
            (text, text)
            for text in ("<TextCoop>", "a <b and p> c", "R&D &not", "<script>x</script>")
        ],
    ],
)
def test_markup_goes_and_text_stays(field, text):
    assert plain(field) == text


def test_collections_inside_a_trashed_one_are_left_out():
    collections = [
        {"key": "A", "name": "a", "parentCollection": False},
        {"key": "C", "name": "c", "parentCollection": "B"},
        {"key": "B", "data": {"name": "b", "parentCollection": "A", "deleted": True}},
    ]
    assert read_collections(collections) == [Collection("A", "a")]


@pytest.mark.parametrize(
    "item", [None, {}, {"key": 7}, {"key": "K", "title": ["x"]}, {"key": "K", "tags": ["x"]}]
)
def test_a_malformed_item_is_named(item):
    with pytest.raises(IsleError, match="Item 2 "):
        read_papers([{"key": "A"}, item])
