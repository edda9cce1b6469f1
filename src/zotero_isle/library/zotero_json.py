"""Papers and collections from the JSON of Zotero's API."""

from collections.abc import Iterable, Mapping
from typing import Any

from zotero_isle.errors import IsleError
from zotero_isle.library.limits import MAX_DEPTH
from zotero_isle.library.paper import Collection, Creator, Paper, Tag
from zotero_isle.library.text import in_utc, plain, year_in

Json = Mapping[str, Any]

NOT_PAPERS = frozenset({"note", "attachment", "annotation"})

# Each item type has its own name for a field. The first that is filled in counts.
_TITLES = ("title", "caseName", "nameOfAct", "subject")
_DATES = ("date", "dateDecided", "dateEnacted", "issueDate")
_VENUES = (
    *("publicationTitle", "proceedingsTitle", "bookTitle", "websiteTitle", "blogTitle"),
    *("forumTitle", "dictionaryTitle", "encyclopediaTitle", "programTitle", "sessionTitle"),
    *("conferenceName", "meetingName", "reporter", "code"),
    *("publisher", "university", "repository", "institution", "company", "distributor"),
    *("label", "network", "studio"),
    *("authority", "court", "legislativeBody", "issuingAuthority", "organization", "archive"),
)
# People who stand for a work only when it has no maker: the editor of an edited volume.
_SUPPORTING_ROLES = frozenset(
    {"editor", "seriesEditor", "translator", "contributor", "bookAuthor", "reviewedAuthor"}
)
_MALFORMED = (AttributeError, KeyError, TypeError)


class MalformedRecordError(IsleError):
    code = "malformed-record"

    def __init__(self, kind: str, number: int) -> None:
        super().__init__(
            f"{kind} {number} is not in the form of Zotero's API (an object with a key, and text "
            "in its fields): correct it, or export the library again."
        )


def read_papers(items: Iterable[Json | Paper]) -> list[Paper]:
    """The bibliographic records among API items, with or without the {key, data} envelope."""
    papers = []
    for number, item in enumerate(items, 1):
        try:
            if isinstance(item, Paper):
                papers.append(item)
            elif is_paper(item) and not is_trashed(item):
                papers.append(read_paper(item))
        except _MALFORMED:
            raise MalformedRecordError("Item", number) from None
    return papers


def read_collections(items: Iterable[Json | Collection]) -> list[Collection]:
    """The collections that are not in the trash, nor inside one that is."""
    collections, trashed = [], set()
    for number, item in enumerate(items, 1):
        if isinstance(item, Collection):
            collections.append(item)
            continue
        try:
            data = _data(item)
            parent = _verbatim(data.get("parentCollection") or "") or None
            collections.append(Collection(_key(item), _verbatim(data.get("name") or ""), parent))
        except _MALFORMED:
            raise MalformedRecordError("Collection", number) from None
        if is_trashed(item):
            trashed.add(collections[-1].key)
    parents = {each.key: each.parent for each in collections}
    return [each for each in collections if trashed.isdisjoint(_lineage(each, parents))]


def _lineage(collection: Collection, parents: Mapping[str, str | None]) -> list[str]:
    keys = [collection.key]
    while parent := parents.get(keys[-1]):
        keys.append(parent)
        if len(keys) > MAX_DEPTH:
            raise IsleError(
                f"The collection “{collection.name}” is inside itself, or more than {MAX_DEPTH} "
                "levels deep: give it another parent."
            )
    return keys


def is_paper(item: Json) -> bool:
    return _data(item).get("itemType") not in NOT_PAPERS


def is_trashed(item: Json) -> bool:
    return bool(_data(item).get("deleted"))


def read_paper(item: Json) -> Paper:
    data = _data(item)
    relations = data.get("relations") or {}
    parsed_date = item["meta"].get("parsedDate") if item.get("meta") else None
    return Paper(
        key=_key(item),
        item_type=_verbatim(data.get("itemType") or "document"),
        title=_first(data, _TITLES),
        abstract=_first(data, ("abstractNote",)),
        creators=_creators(data.get("creators") or ()),
        venue=_first(data, _VENUES),
        year=year_in(_first(data, _DATES)) or year_in(parsed_date or ""),
        date_added=in_utc(_first(data, ("dateAdded",))),
        language=_first(data, ("language",)),
        doi=_verbatim(data.get("DOI") or "").strip(),
        tags=read_tags(data),
        collections=tuple(map(_verbatim, data.get("collections") or ())),
        related=linked_keys(relations, "dc:relation"),
        replaces=linked_keys(relations, "dc:replaces"),
    )


def read_tags(data: Json) -> tuple[Tag, ...]:
    """Names are kept to the letter, since they are written back."""
    tags = data.get("tags")
    if not tags:
        return ()
    return tuple(sorted({Tag(_verbatim(tag["tag"]), tag.get("type") == 1) for tag in tags}))


def linked_uris(relations: Json, predicate: str) -> list[str]:
    uris = relations.get(predicate) or []
    return [uris] if isinstance(uris, str) else list(uris)


def linked_keys(relations: Json, predicate: str) -> tuple[str, ...]:
    if not relations:
        return ()
    return tuple(uri.rpartition("/")[2] for uri in linked_uris(relations, predicate))


def _data(item: Json) -> Json:
    return item.get("data", item)


def _key(item: Json) -> str:
    key = _verbatim(item.get("key") or _data(item)["key"])
    if not key:
        raise KeyError("key")
    return key


def _verbatim(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(value)
    return value


def _first(data: Json, fields: tuple[str, ...]) -> str:
    for field in fields:
        if value := data.get(field):
            # Scripts write a year, or the title "1984", as a number.
            return str(value) if isinstance(value, int) else plain(_verbatim(value))
    return ""


def _creators(people: Iterable[Json]) -> tuple[Creator, ...]:
    makers: list[Creator] = []
    supporters: list[Creator] = []
    for person in people:
        family = plain(person.get("lastName") or person.get("name") or "")
        given = plain(person.get("firstName") or "")
        if family or given:
            group = supporters if person.get("creatorType") in _SUPPORTING_ROLES else makers
            group.append(Creator(family, given) if family else Creator(given))
    return tuple(makers or supporters)
