"""Enough of Zotero's schema to refuse unknown fields and to damage Extra as the desktop does."""

import re

ITEM_FIELDS = {
    "journalArticle": "title abstractNote publicationTitle volume issue pages date DOI url",
    "conferencePaper": "title proceedingsTitle conferenceName publisher place series",
    "bookSection": "title bookTitle language extra",
    "report": "title reportNumber institution",
    "thesis": "title university",
    "case": "caseName dateDecided court reporter",
    "dataset": "title repository",
}
BASE_FIELDS = {"reportNumber": "number", "university": "publisher", "institution": "publisher"}
FIELDS = {name for names in ITEM_FIELDS.values() for name in names.split()} | {
    *("key", "itemType", "creators", "tags", "collections", "relations", "deleted", "note"),
    *("parentItem", "dateAdded", "dateModified", "inPublications"),
}
SCHEMA = {
    "itemTypes": [
        {
            "itemType": item_type,
            "fields": [
                {"field": name} | ({"baseField": BASE_FIELDS[name]} if name in BASE_FIELDS else {})
                for name in names.split()
            ],
        }
        for item_type, names in ITEM_FIELDS.items()
    ],
    "csl": {
        "fields": {"text": {"container-title": ["publicationTitle"]}, "date": {"issued": "date"}}
    },
}


def promote_extra(data):
    """A line that names an empty field is lost, and `type:` changes the item's type."""
    own = ITEM_FIELDS.get(data["itemType"], "").split()
    names = (*own, *(BASE_FIELDS[name] for name in own if name in BASE_FIELDS))
    known = {name.lower() for name in names if not data.get(name)}
    kept = []
    for line in data.get("extra", "").split("\n"):
        name, value = re.match(r"([^:]*):?\s*(.*)", line).groups()
        if name == "type" and value in ITEM_FIELDS:
            data["itemType"] = value
        elif not value or name.lower() not in known:
            kept.append(line)
    if "extra" in data:
        data["extra"] = "\n".join(kept)
