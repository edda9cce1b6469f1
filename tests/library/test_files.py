import gzip
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from zotero_isle.library import limits
from zotero_isle.library.files import read_library
from zotero_isle.library.limits import FileError
from zotero_isle.library.paper import Collection, Paper
from zotero_isle.store.cache import Cache
from zotero_isle.sync.pull import pull
from zotero_isle.zotero.errors import EmptyLibraryError, OtherDatabaseError

ITEM = {"key": "K", "itemType": "book", "title": "Über 東京"}
BIBTEX = "@book{K,\n\ttitle = {Über\n 東京},\n}\n"
PAPER = Paper("K", "book", "Über 東京")


@pytest.fixture
def read(tmp_path):
    def read(content, name="my library.bib"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_library(path)

    return read


@pytest.mark.parametrize("text", [BIBTEX, json.dumps([ITEM], ensure_ascii=False, indent=1)])
@pytest.mark.parametrize(
    "save",
    [
        str.encode,
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: gzip.compress(text.encode()),
    ],
)
def test_however_it_was_saved(read, text, save):
    assert read(save(text)) == ("my library", [PAPER], [])


def test_a_library_with_a_name_and_collections(read):
    content = {"name": "Mine", "items": [ITEM, ITEM], "collections": [{"key": "C", "name": "c"}]}
    assert read(json.dumps(content)) == ("Mine", [PAPER], [Collection("C", "c")])


@pytest.mark.parametrize(
    ("content", "name", "advice"),
    [
        ("TY  - JOUR\nN1  - @book{a,}\nER  -", "a.ris", "Export Library > BibTeX"),
        ('[{"id": "a", "type": "book", "title": "CSL"}]', "a.json", "Export Library > BibTeX"),
        (b"SQLite format 3\0\xff", "zotero.sqlite", "leave out --file"),
        ("", "a.json", "it is empty"),
        ("Smith, J. (1999). A title.", "a.bib", "no BibTeX entries"),
        ("\n@book{k, title={Über}}".encode("latin-1"), "a.bib", "line 2 is not UTF-8"),
        (gzip.compress(BIBTEX.encode())[:-9], "a.gz", "cut short"),
        ('[\n{"key": ', "a.json", "broken in line 2"),
        ("[" * 5000 + "]" * 5000, "a.json", "broken in line 1"),
        (json.dumps([ITEM, ITEM | {"title": "Other"}]), "a.json", "the key K"),
        (json.dumps([ITEM, {"itemType": "book"}]), "a.json", "item 2"),
        ('{"items": [], "collections": [{"key": "A", "parentCollection": "A"}]}', "a", "itself"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 25 else "",
)
def test_a_bad_file_is_named_with_the_next_step(read, content, name, advice):
    with pytest.raises(FileError, match=f"{name} cannot be read.*{advice}"):
        read(content, name)


def test_a_missing_file_or_a_folder(tmp_path):
    for path in (tmp_path / "nothing.bib", tmp_path):
        with pytest.raises(FileError, match="check the path"):
            read_library(path)


@pytest.mark.parametrize(
    ("limit", "content"),
    [
        ("MAX_BYTES", gzip.compress(b" " * 1001)),
        ("MAX_BYTES", "@string{a = {xx}}" + "@string{a = a # a}" * 20),
        ("MAX_BYTES", f"@book{{a, title = {{{'x' * 400}}}}}" + "@book{,crossref={a}}" * 3),
        ("MAX_RECORDS", "@book{,}" * 1001),
        ("MAX_RECORDS", json.dumps([ITEM] * 1001)),
        ("MAX_VALUES", json.dumps([[]] * 1001)),
        ("MAX_FIELD_LENGTH", f"@book{{a, author = {{{'x' * 1001}}}}}"),
        ("MAX_FIELD_LENGTH", json.dumps([ITEM | {"abstractNote": "x" * 1001}])),
        ("MAX_KEY_LENGTH", f"@book{{{'x' * 1001},}}"),
    ],
    ids=lambda value: str(value)[:16],
)
def test_limits(read, monkeypatch, limit, content):
    monkeypatch.setattr(limits, limit, 1000)
    with pytest.raises(FileError, match="more than 1,000"):
        read(content)


PIECES = st.sampled_from(
    [
        *'{}(),="#%@\\$~\n',
        *("@book{k,", "@string{", "@comment{", "title={", "author={", "crossref={k},", "},", "}}"),
        *(" and ", "\\'", "\\c ", "\\url{", "\\frac", "family=", "é", "a b", "1999", "groups={"),
    ]
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-9, 9999) | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["tag", "name", "dc:replaces", "parsedDate"]), inner)
    ),
    max_leaves=4,
)
FIELDS = st.sampled_from([*ITEM, "data", "meta", "date", "creators", "tags", "relations", "DOI"])


@settings(max_examples=200)
@given(
    st.lists(PIECES, max_size=25).map(lambda pieces: "@book{k," + "".join(pieces))
    | st.lists(PIECES, max_size=8).map(lambda pieces: f"@book{{k,author={{{''.join(pieces)}}}}}")
    | st.dictionaries(FIELDS, VALUES, max_size=2).map(lambda fields: json.dumps([ITEM | fields]))
)
def test_any_file_gives_papers_or_a_message(tmp_path_factory, content):
    path = tmp_path_factory.getbasetemp() / "fuzzed.bib"
    path.write_text(content, "utf-8")
    try:
        papers = read_library(path).papers
    except FileError as error:
        assert str(error).startswith(str(path))
    else:
        assert all(paper.key and isinstance(paper.title, str) and hash(paper) for paper in papers)


class TestPull:
    @pytest.fixture
    def export(self, tmp_path):
        path = tmp_path / "library.bib"
        with Cache(tmp_path / "cache") as cache:

            def export(text=None, **options):
                if text is not None:
                    path.write_text(text)
                return pull(path, cache, **options)

            export("@book{a, title={Alpha}, year=1990} @book{b, title={Beta}, doi={10.1/B}}")
            yield export

    def test_only_what_changed_is_reported(self, export):
        assert not export()
        pulled = export("@book{a, title={Alpha}, year=1990} @book{c, title={Gamma}}")
        assert ([paper.key for paper in pulled.changed], pulled.removed) == (["c"], ["b"])

    def test_a_work_under_a_new_citation_key_replaces_itself(self, export):
        text = "@book{x, title={{ALPHA}}, date={1990-01}} @book{y, title={Bêta}, doi={10.1/b}}"
        assert [paper.replaces for paper in export(text).changed] == [("a",), ("b",)]
        assert not export(text + "\n")

    @pytest.mark.parametrize(
        ("text", "error"), [("[]", EmptyLibraryError), ("@book{z,}", OtherDatabaseError)]
    )
    def test_an_empty_or_different_file_has_to_be_accepted(self, export, text, error):
        with pytest.raises(error):
            export(text)
        assert export(accept=True).removed == ["a", "b"]
