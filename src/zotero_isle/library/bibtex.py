"""Papers from BibTeX or biblatex. A paper's key is its citation key."""

import hashlib
import re
from collections import Counter

from zotero_isle.library import limits
from zotero_isle.library.bibtex_groups import group_name, read_groups
from zotero_isle.library.bibtex_names import read_names
from zotero_isle.library.bibtex_syntax import Entry, Parser, split
from zotero_isle.library.latex import from_latex
from zotero_isle.library.paper import Collection, Paper, Tag
from zotero_isle.library.text import in_utc, plain, year_in

_TYPES = {
    "journalArticle": "article periodical suppperiodical review",
    "book": "book mvbook collection mvcollection proceedings mvproceedings reference booklet",
    "bookSection": "inbook incollection bookinbook suppbook suppcollection",
    "conferencePaper": "inproceedings conference",
    "encyclopediaArticle": "inreference",
    "thesis": "thesis phdthesis mastersthesis",
    "report": "report techreport manual",
    "manuscript": "unpublished",
    "webpage": "online electronic www",
    "computerProgram": "software",
    "film": "movie video",
    "case": "jurisdiction",
    "statute": "legislation",
    **{name: name for name in ("patent", "dataset", "letter", "artwork", "standard")},
}
_ITEM_TYPES = {kind: item_type for item_type, kinds in _TYPES.items() for kind in kinds.split()}
_VENUES = (
    *("journal", "journaltitle", "booktitle", "eventtitle", "maintitle", "publisher", "school"),
    *("institution", "organization", "howpublished", "archiveprefix", "eprinttype"),
)
_INHERITED = (*_VENUES, "author", "editor", "year", "date", "language", "langid")
_READ = (*_INHERITED, "title", "subtitle", "abstract", "keywords", "groups", "translator")
_PARENTS = 10
_GENERATIONS = 4  # a chapter, its book, the volume set, an @xdata


def read_bibtex(text: str) -> tuple[list[Paper], list[Collection]]:
    parser = Parser(text)
    entries = []
    for entry in parser.entries():
        entries.append(entry)
        limits.check(len(entries), limits.MAX_RECORDS, "records")
        longest = max(len(entry.fields.get(name, "")) for name in _READ)
        limits.check(longest, limits.MAX_FIELD_LENGTH, "characters in one field")
    if not entries and not parser.comments:
        raise limits.FileError("it has no BibTeX entries: export the library again")
    groups, memberships = read_groups(parser.comments)
    by_key = {entry.key.casefold(): entry for entry in reversed(entries)}
    taken: Counter[str] = Counter()
    papers = []
    for entry in entries:
        if entry.kind not in ("xdata", "set"):
            fields = _inherited(entry, by_key, parser) | entry.fields
            named = [group_name(name) for name in split(fields.get("groups", ""), ",")]
            member_of = tuple(dict.fromkeys(filter(None, named + memberships.pop(entry.key, []))))
            groups |= {name: Collection(name, name) for name in member_of if name not in groups}
            papers.append(_paper(_distinct_key(entry, taken), entry.kind, fields, member_of))
    return papers, list(groups.values())


def _inherited(entry: Entry, by_key: dict[str, Entry], parser: Parser) -> dict[str, str]:
    fields: dict[str, str] = {}
    pending = [entry]
    for _ in range(_GENERATIONS):
        parents = [
            by_key[key]
            for child in pending
            for name in ("crossref", "xdata")
            for key in map(
                str.strip, child.fields.get(name, "")[:1000].casefold().split(",", _PARENTS)
            )
            if key and key in by_key
        ][:_PARENTS]
        for parent in parents:
            offered = {name: parent.fields[name] for name in _INHERITED if name in parent.fields}
            if "title" in parent.fields:
                offered.setdefault("booktitle", parent.fields["title"])
            fields = offered | fields
        pending = parents
    for value in fields.values():
        parser.count_expansion(len(value))
    if "year" in entry.fields or "date" in entry.fields:
        return {name: value for name, value in fields.items() if name not in ("year", "date")}
    return fields


def _distinct_key(entry: Entry, taken: Counter[str]) -> str:
    """A missing or repeated key is made from the record, so that another export gives the same."""
    key = entry.key
    if not key or key in taken:
        record = " ".join(
            entry.fields.get(name, "") for name in ("title", "author", "year", "date")
        )
        key = f"{key}~{hashlib.sha256(record.encode()).hexdigest()[:8]}"
    taken[key] += 1
    return key if taken[key] == 1 else f"{key}~{taken[key]}"


def _paper(key: str, kind: str, fields: dict[str, str], groups: tuple[str, ...]) -> Paper:
    def first(*names: str) -> str:
        return next((fields[name] for name in names if name in fields), "")

    keywords = {_text(keyword) for keyword in split(first("keywords", "keyword"), "[,;]")}
    added = first("creationdate", "date-added", "timestamp").replace(".", "-", 2)[:19]
    return Paper(
        key=key,
        item_type=_ITEM_TYPES.get(kind, "document"),
        title=": ".join(filter(None, (_text(first("title")), _text(first("subtitle"))))),
        abstract=_text(first("abstract")),
        creators=read_names(first("author", "editor", "translator")),
        venue=_text(first(*_VENUES)),
        year=year_in(_text(first("date"))) or year_in(_text(first("year"))),
        date_added=in_utc(added),
        language=_text(first("language", "langid")),
        doi=re.sub(r"^https?://(dx\.)?doi\.org/|[\\{}]", "", first("doi")),
        tags=tuple(Tag(name) for name in sorted(keywords) if name),
        collections=groups,
        related=tuple(split(first("related"), ",")),
    )


def _text(field: str) -> str:
    return plain(from_latex(field)) if field else ""
