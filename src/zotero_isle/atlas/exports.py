"""The map as JSON, as a spreadsheet, and as an outline to write from."""

import csv
import io
import json
import re
from typing import Any

from zotero_isle.atlas.library_map import LibraryMap
from zotero_isle.library.paper import Paper

COLUMNS = ("key", "title", "x", "y", "region", "placed")


def paper_rows(atlas: LibraryMap) -> list[dict[str, Any]]:
    spots, names = atlas.spots, {region.id: region.name for region in atlas.regions()}
    return [
        {
            "key": key,
            "title": paper.title,
            "x": spots[key].x,
            "y": spots[key].y,
            "region": names.get(spots[key].region or ""),
            "placed": spots[key].placed,
        }
        for key, paper in atlas.papers.items()
    ]


def as_json(atlas: LibraryMap) -> str:
    return json.dumps({"papers": paper_rows(atlas)}, ensure_ascii=False, indent=1)


def as_csv(atlas: LibraryMap) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    writer.writerows([_cell(row[column]) for column in COLUMNS] for row in paper_rows(atlas))
    return text.getvalue()


def _cell(value: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{value}" if isinstance(value, str) and re.match(r"\s*[=+\-@]", value) else value


def as_markdown(atlas: LibraryMap) -> str:
    sections = [(region.name, region.keys) for region in atlas.regions()]
    spots = atlas.spots
    if homeless := tuple(key for key in atlas.papers if spots[key].region is None):
        sections.append(("In no region", homeless))
    lines = []
    for name, keys in sections:
        papers = sorted((atlas.papers[key] for key in keys), key=lambda p: (p.year or 0, p.title))
        lines += [f"## {_literal(name)}", "", *(f"- {_literal(_citation(p))}" for p in papers), ""]
    return "\n".join(["# Library map", "", *lines])


def _citation(paper: Paper) -> str:
    names = [creator.family for creator in paper.creators]
    authors = f"{names[0]} et al." if len(names) > 2 else " and ".join(names)
    byline = " ".join(filter(None, [authors, f"({paper.year})" if paper.year else ""]))
    return ": ".join(filter(None, [byline, paper.title or "Untitled"]))


def _literal(text: str) -> str:
    marks = r"[\\`*_\[\]<>&#|~$]|^[-+]"
    escaped = re.sub(marks, r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", escaped)
