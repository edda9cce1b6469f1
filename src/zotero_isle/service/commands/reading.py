"""Looking at a map."""

from typing import Annotated, Literal

from pydantic import Field

from zotero_isle.service.command import Answer, Body, Keys, Limit, OnePaper, command
from zotero_isle.service.records import columns, record, region_of
from zotero_isle.service.running import RunningLibrary


class Records(Body):
    keys: Keys | None = None


class Ask(Body):
    skip: Keys = Field(default_factory=list)


class Inbox(Body):
    limit: Limit = 200


class Similar(Body):
    limit: Annotated[int, Field(ge=1, le=1000)] = 20


class Export(Body):
    format: Literal["json", "csv", "markdown"] = "json"


@command("status")
def status(library: RunningLibrary, body: Body) -> Answer:
    return library.status.current | {"busy": library.busy}


@command("scene")
def scene(library: RunningLibrary, body: Body) -> Answer:
    with library.reading(body.map) as atlas:
        if atlas.drawn:
            return library.feed.scene(body.map)
    library.learning.draw(body.map)
    with library.reading(body.map):
        return library.feed.scene(body.map)


@command("records")
def records(library: RunningLibrary, body: Records) -> Answer:
    with library.reading(body.map) as atlas:
        known = library.workspace.papers
        papers = [known[key] for key in body.keys or () if key in known]
        if body.keys is None:
            papers = list(atlas.papers.values())
        names = {each.key: each.name for each in library.workspace.collections}
    return columns(papers) | {"collectionNames": names}


@command("paper")
def paper(library: RunningLibrary, body: OnePaper) -> Answer:
    with library.thinking(body.map) as atlas:
        nearest = atlas.nearest(body.key)
        found, spot = atlas.papers[body.key], atlas.spots[body.key]
        return record(
            found,
            abstract=found.abstract,
            itemType=found.item_type,
            doi=found.doi,
            tags=[tag.name for tag in found.tags],
            collections=found.collections,
            x=spot.x,
            y=spot.y,
            placed=spot.placed,
            hidden=spot.hidden,
            region=region_of(atlas, body.key),
            nearest=[record(atlas.papers[near.key], similarity=near.strength) for near in nearest],
        )


@command("explain")
def explain(library: RunningLibrary, body: OnePaper) -> Answer:
    with library.thinking(body.map) as atlas:
        why = atlas.explain(body.key)
        criteria = sorted(why.criteria.items(), key=lambda pair: -pair[1])
        return {
            "key": body.key,
            "placed": why.placed,
            "region": region_of(atlas, body.key),
            "confidence": why.confidence,
            "criteria": [{"relation": name, "share": share} for name, share in criteria],
            "pulls": [
                record(
                    atlas.papers[pull.key],
                    strength=pull.strength,
                    shared=[{"relation": name, "value": value} for name, value in pull.shared],
                )
                for pull in why.pulled_by
            ],
        }


@command("ask")
def ask(library: RunningLibrary, body: Ask) -> Answer:
    with library.thinking(body.map) as atlas:
        spots, skip = atlas.spots, set(body.skip)
        if all(key in skip or spots[key].placed or spots[key].hidden for key in atlas.papers):
            return {"paper": None, "guesses": []}
        asked = atlas.papers[atlas.ask(skip)]
        guesses = [guess._asdict() for guess in atlas.guess(asked.key)]
        return {"paper": record(asked, abstract=asked.abstract), "guesses": guesses}


@command("inbox")
def inbox(library: RunningLibrary, body: Inbox) -> Answer:
    with library.thinking(body.map) as atlas:
        entries = atlas.inbox()
        return {
            "count": len(entries),
            "keys": [entry.key for entry in entries],
            "papers": [
                record(
                    atlas.papers[entry.key],
                    review=entry.reason,
                    sure=entry.sure,
                    guesses=[guess._asdict() for guess in entry.guesses],
                )
                for entry in entries[: body.limit]
            ],
            "novelGroups": [{"keys": keys} for keys in atlas.novel_groups()],
            "leftOff": [record(atlas.papers[key]) for key in atlas.left_off()],
        }


@command("similar-outside")
def similar_outside(library: RunningLibrary, body: Similar) -> Answer:
    with library.reading(body.map) as atlas:
        inside = list(atlas.papers)
    with library.thinking("main") as whole:
        similar = whole.similar_to(inside, body.limit)
        return {"papers": [record(whole.papers[key], similarity=value) for key, value in similar]}


@command("export")
def export(library: RunningLibrary, body: Export) -> Answer:
    from zotero_isle.atlas import exports

    with library.reading(body.map) as atlas:
        if body.format == "json":
            return {"text": library.workspace.export(body.map)}
        return {"text": (exports.as_csv if body.format == "csv" else exports.as_markdown)(atlas)}
