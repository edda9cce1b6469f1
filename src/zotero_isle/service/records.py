"""Papers and regions as the commands' answers show them."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from zotero_isle.library.paper import Paper

if TYPE_CHECKING:
    from zotero_isle.atlas.library_map import LibraryMap

MOST_CREATORS = 12  # a collaboration can list thousands


def record(paper: Paper, **more: Any) -> dict[str, Any]:
    return {
        "key": paper.key,
        "title": paper.title,
        "creators": _creators(paper),
        "year": paper.year,
        "venue": paper.venue,
        "added": paper.date_added,
        **more,
    }


def columns(papers: Iterable[Paper]) -> dict[str, list[Any]]:
    rows = [record(paper, collections=paper.collections) for paper in papers]
    names = ("title", "creators", "year", "venue", "added", "collections")
    return {"keys": [row["key"] for row in rows]} | {n: [row[n] for row in rows] for n in names}


def region_of(atlas: "LibraryMap", key: str) -> dict[str, Any] | None:
    region = atlas.all_regions.get(atlas.spots[key].region or "")
    return region and {"id": region.id, "name": region.name, "colour": region.colour}


def _creators(paper: Paper) -> str:
    names = ", ".join(creator.family for creator in paper.creators[:MOST_CREATORS])
    return f"{names}, …" if len(paper.creators) > MOST_CREATORS else names
