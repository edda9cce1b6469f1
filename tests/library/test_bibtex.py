import pytest
from hypothesis import given
from hypothesis import strategies as st
from pylatexenc.latexencode import unicode_to_latex

from tests.libraries import REAL
from zotero_isle.library.bibtex import read_bibtex
from zotero_isle.library.files import read_library
from zotero_isle.library.latex import from_latex
from zotero_isle.library.limits import FileError
from zotero_isle.library.paper import Collection, Creator, Paper, Tag
from zotero_isle.library.text import plain


def papers(text):
    return read_bibtex(text)[0]


def test_a_whole_entry():
    text = r"""
        @String{ins = "Intelligence and " # {National Security}}
        @Preamble{"\newcommand{\x}{}"}
        @ARTICLE (zola_1898,
          Title = "J'accuse: {The} {"}affair{"}", subtitle = {A
             letter},
          AUTHOR = {Zola, {\'E}mile and others}, journaltitle = INS, date = {1898-01-13/},
          month = jan, volume = 7, abstract = {50\% of R\&D}, langid = {french},
          keywords = {trials, {press, French}; trials}, keywords = {army},
          doi = {https://doi.org/10.1/a\_b}, creationdate = {2020-05-06T07:08:09},
        )"""
    assert papers(text) == [
        Paper(
            key="zola_1898",
            item_type="journalArticle",
            title='J\'accuse: The "affair": A letter',
            abstract="50% of R&D",
            creators=(Creator("Zola", "Émile"),),
            venue="Intelligence and National Security",
            year=1898,
            date_added="2020-05-06T07:08:09Z",
            language="french",
            doi="10.1/a_b",
            tags=(Tag("army"), Tag("press, French"), Tag("trials")),
        )
    ]


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"M\"uller M{\"u}ller M\"{u}ller", "Müller Müller Müller"),
        (r"\c{c}a \c ca Stra\ss e {\o} \v{S} \'{\i} Erd\H{o}s {\l}", "ça ça Straße ø Š í Erdős ł"),
        (r"Nguy\~{\^e}n {\cyrchar\CYRP}", "Nguyễn П"),
        (r"\emph{Homo} {\em in vivo} \mkbibquote{x} \LaTeX\ and", "Homo in vivo x LaTeX and"),
        (r"CO$_2$, H$_{\textrm{2}}$O, $\alpha$-helix, $a \times b$", "CO2, H2O, α-helix, a × b"),
        ("50% of R&D costs $5 or $6, ~7 a_b", "50% of R&D costs $5 or $6, ~7 a_b"),
        (r"p {\textless} .05 \{a\} {\textbackslash} \pounds{}5", r"p < .05 {a} \ £5"),
        (r"``1914--18''---W.~Smith", "“1914–18”—W. Smith"),
        (r"{\noopsort{a}}\href{http://x}{link} \url{a.org/~b--c}", "link a.org/~b--c"),
        (r"{\textless}i{\textgreater}E. coli{\textless}/i{\textgreater}", "E. coli"),
    ],
)
def test_latex(latex, text):
    assert plain(from_latex(latex)) == text


@given(st.text("abcXYZ 09&%$#_<>|éèüñçßøåÅłŁšžőğıœæ£€©°–—“”’αβΩ", max_size=30))
def test_what_an_exporter_escapes_comes_back(text):
    written = unicode_to_latex(text, replacement_latex_protection="braces-all")
    assert plain(from_latex(written)) == plain(text)


@pytest.mark.parametrize(
    ("names", "people"),
    [
        (
            "Ludwig van Beethoven AND King, Jr., Martin L.",
            ["van Beethoven|Ludwig", "King|Martin L."],
        ),
        ("{Barnes and Noble, Inc.} and 王小明", ["Barnes and Noble, Inc.|", "王小明|"]),
        ("family=Berg, given=Jan, prefix=van den, useprefix=true", ["van den Berg|Jan"]),
        ("A. One, B. Two, C. Three, D. Four", ["One|A.", "Two|B.", "Three|C.", "Four|D."]),
    ],
)
def test_names(names, people):
    (paper,) = papers(f"@book{{k, author = {{{names}}}, editor = {{Ed Itor}}}}")
    assert ["|".join(person) for person in paper.creators] == people


def test_crossref_and_xdata_fill_in_what_is_missing():
    chapter, book, loop = papers("""
        @incollection{chapter, title = {Chapter}, crossref = {BOOK}, year = 2001}
        @collection{book, title = {Book}, editor = {Ed Itor},
          date = 2000, doi = {1}, xdata = {press}}
        @xdata{press, publisher = {Press}}
        @misc{loop, crossref = {loop}, xdata = {missing}}""")
    assert (chapter.title, chapter.venue, chapter.year, chapter.doi) == (
        "Chapter",
        "Book",
        2001,
        "",
    )
    assert chapter.creators == (Creator("Itor", "Ed"),)
    assert (book.venue, book.year, loop) == ("Press", 2000, Paper("loop"))


def test_comments_are_skipped_and_odd_entries_are_not():
    found = papers("""% Encoding: UTF-8, by me@example.org
        Write to me@example.org.
        % @book{old,
        %   title = {Old}}
        @comment{ @book{older, title = {Older}} }
        @whatever{müller:1,  % a remark, with {
          title = {100% sure}, journal = jacm}
        @book{two words, title = "G\\"odel"}@book{bare}""")
    assert [(paper.key, paper.title, paper.venue) for paper in found] == [
        ("müller:1", "100% sure", "jacm"),
        ("two words", "Gödel", ""),
        ("bare", "", ""),
    ]


def test_missing_and_repeated_keys_are_distinct_and_stable():
    entries = ["@book{,title={A}}", "@book{title={B},year=1}", "@book{k,title={C}}"]
    entries += ["@book{k,title={D}}"] * 2
    keys = {paper.key: paper.title for paper in papers("".join(entries))}
    assert list(keys.values()) == list("ABCDD")
    shuffled = "".join(["@book{,title={New}}", *entries[2:], entries[1], entries[0]])
    assert keys.items() < {paper.key: paper.title for paper in papers(shuffled)}.items()


def test_groups_become_collections():
    found, collections = read_bibtex(
        "@book{a, groups = {Cold War, Loose}} @book{b}\n"
        "@Comment{jabref-meta: grouping:\n0 AllEntriesGroup:;\n"
        "1 StaticGroup:History\\;0\\;1\\;\\;;\n2 StaticGroup:Cold War\\;0\\;1\\;\\;;\n"
        "1 SearchGroup:Unread\\;0\\;x\\;;\n1 ExplicitGroup:Older\\;0\\;b\\;;\n}"
    )
    assert [paper.collections for paper in found] == [("Cold War", "Loose"), ("Older",)]
    assert [each.name for each in collections] == ["History", "Cold War", "Older", "Loose"]
    assert collections[1] == Collection("Cold War", "Cold War", "History")


@pytest.mark.parametrize(
    "broken",
    [
        "@book{b, title = {Open, year = 1}",
        "@book{b, title = {B} year = 1}",
        "@book b, title = {B}}",
        "book{b,\ntitle = {B}}",
        "@book{b, year = 1}}\n title = {B}}",
        "@book{b, title = " + "{" * 200 + "}" * 201,
    ],
)
def test_a_broken_entry_is_named_not_dropped(broken):
    with pytest.raises(FileError, match=r"starts in line [23] "):
        papers(f"@book{{a, title = {{A}}}}\n{broken}\n@book{{c, title = {{C}}}}")


@pytest.mark.parametrize(
    ("name", "count"), [("zotero", 20), ("zotero-better-bibtex", 7), ("jabref", 16)]
)
def test_real_exports(name, count):
    path = REAL / "exports" / f"{name}.bib"
    if not path.exists():
        pytest.skip(f"{name} is not in ZOTERO_ISLE_LIBRARIES")
    found = read_library(path).papers
    assert len(found) == count
    for paper in found:
        assert paper.title
        assert not set("\\{}") & set(f"{paper.title}{paper.abstract}{paper.venue}")
