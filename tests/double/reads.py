"""GET within one library."""

import copy
import re
from collections import Counter
from urllib.parse import urlencode

from tests.double.library import USER_ID
from tests.double.messages import Refusal, Response

_DATES = ("date", "dateDecided", "dateEnacted", "issueDate")


class Reads:
    def __init__(self, double, library, request):
        self.double, self.library, self.request = double, library, request
        self.mode, self.web, self.query = double.mode, double.web, request.query

    def answer(self, path):
        library = self.library
        match path:
            case ["items", *scope] if set(scope) <= {"top", "trash"}:
                return self._list(self._items(scope))
            case ["items", key]:
                return self._single(library.items.get(key))
            case ["items", key, "children"]:
                return self._list([d for d in self._items([]) if d.get("parentItem") == key])
            case ["collections"]:
                every = library.collections.values()
                return self._list([each for each in every if self.web or self._shown(each)])
            case ["searches"]:
                return self._list(list(library.searches.values()))
            case ["searches", key, "items"] if not self.web and key in library.searches:
                word = library.searches[key]["conditions"][0]["value"].lower()
                return self._list(
                    [d for d in self._items([]) if word in d.get("title", "").lower()]
                )
            case ["tags"]:
                return self.page(self._tags(), lambda tag: tag)
            case ["settings"]:
                return Response(body=library.settings if self.web else {})
            case ["deleted"] if self.web:
                return self._deleted()
        raise Refusal(404, "Not found")

    def envelope(self, data):
        version = self._version(data)
        data = copy.deepcopy(data) | {"version": version}
        meta = {}
        date = next((data[name] for name in _DATES if data.get(name)), "")
        if parsed := re.search(r"\d{4}(-\d\d){0,2}", date):
            meta["parsedDate"] = parsed[0]
        if data["key"] in self.library.modified_by and self.library.group:
            meta["lastModifiedByUser"] = {"id": self.library.modified_by[data["key"]]}
        if data.pop("deleted", None):
            data["deleted"] = 1 if self.web else True
        if not self.web:
            data = {name: value for name, value in data.items() if value != ""}
        elif "relations" in data:
            data["relations"] = {
                name: uris[0] if len(uris) == 1 else uris
                for name, uris in data["relations"].items()
                if uris
            }
        library = {
            "type": "group" if self.library.group else "user",
            "id": self.library.group or USER_ID,
            "name": self.library.name,
        }
        rest = {"library": library, "links": {}, "meta": meta, "data": data}
        return {"key": data["key"], "version": version, **rest}

    def page(self, rows, show):
        start, limit = int(self.query.get("start", 0)), int(self.query.get("limit", 0))
        limit = min(limit or 25, 100) if self.web else limit or len(rows)
        links = []
        if start + limit < len(rows):
            query = urlencode(self.query | {"start": start + limit})
            links.append(f'<{self.request.origin}{self.request.path}?{query}>; rel="next"')
        if self.web or self.double.logged_in:
            path = self.request.path.removeprefix("/api").replace("users/0/", f"users/{USER_ID}/")
            links.append(f'<https://www.zotero.org{path}>; rel="alternate"')
        body = [show(row) for row in rows[start : start + limit]]
        return Response(body=body, headers=self._headers(rows) | {"Link": ", ".join(links)})

    def _headers(self, rows):
        version = self.library.version[self.mode]
        return {"Total-Results": len(rows), "Last-Modified-Version": version}

    def _version(self, data):
        return self.library.versions[self.mode].get(data["key"], 0)

    def _list(self, rows):
        known = int(self.request.headers.get("If-Modified-Since-Version", 0))
        if known and known >= self.library.version[self.mode]:
            return Response(304)
        if since := int(self.query.get("since", 0)):
            rows = [row for row in rows if self._version(row) > since]
        rows = sorted(rows, key=lambda row: row.get("dateModified", ""), reverse=True)
        if self.query.get("format") == "versions":
            versions = {row["key"]: self._version(row) for row in rows}
            return Response(body=versions, headers=self._headers(rows))
        return self.page(rows, self.envelope)

    def _single(self, data):
        if data is None or self._hidden(data):
            raise Refusal(404, "Not found")
        headers = {"Last-Modified-Version": self._version(data)}
        return Response(body=self.envelope(data), headers=headers)

    def _items(self, scope):
        items, trash = self.library.items, self.query.get("includeTrashed", "")
        with_trash = trash not in ("", "0") if self.web else trash == "1"
        rows = items.values()
        if "itemKey" in self.query:
            keys = dict.fromkeys(self.query["itemKey"].split(","))
            rows = [items[key] for key in keys if key in items]
            with_trash = with_trash and self.web
        if "trash" in scope:
            rows = [row for row in rows if row.get("deleted")]
        elif not with_trash:
            rows = [row for row in rows if not row.get("deleted")]
        if "top" in scope:
            rows = [row for row in rows if not row.get("parentItem")]
        if "tag" in self.query:
            name = self.query["tag"].lower()
            rows = [row for row in rows if name in [tag["tag"].lower() for tag in row["tags"]]]
        return [row for row in rows if not self._hidden(row)]

    def _hidden(self, data):
        closed = self.web and not self.library.group and not self.double.access["notes"]
        return closed and data["itemType"] == "note"

    def _shown(self, collection):
        parent = self.library.collections.get(collection["parentCollection"])
        return not collection.get("deleted") and (parent is None or self._shown(parent))

    def _tags(self):
        tags = [tag for data in self.library.items.values() for tag in data["tags"]]
        counts = Counter((tag["tag"], tag.get("type", 0)) for tag in tags)
        return [
            {"tag": name, "meta": {"type": kind, "numItems": count}}
            for (name, kind), count in counts.items()
        ]

    def _deleted(self):
        if "since" not in self.query:
            raise Refusal(400, "'since' parameter must be provided")
        body = {
            kind: [key for key, version in erased.items() if version > int(self.query["since"])]
            for kind, erased in self.library.erased.items()
        }
        return Response(body=body, headers={"Last-Modified-Version": self.library.version["web"]})
