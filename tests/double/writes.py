"""POST, PATCH and DELETE within one library."""

import re
import unicodedata

from tests.double.library import USER_ID, as_list
from tests.double.messages import Refusal, Response
from tests.double.reads import Reads
from tests.double.schema import FIELDS, promote_extra

_KEY = re.compile("[2-9A-NP-Z]{8}")
_PREDICATES = {"owl:sameAs", "dc:replaces", "dc:relation"}
_SETTINGS = {"tagColors", "feeds"}
_LEAVE_THE_DATE = {"collections", "relations", "inPublications"}


class Writes:
    def __init__(self, double, library, request):
        self.double, self.library, self.request = double, library, request
        self.mode, self.web = double.mode, double.web
        header = request.headers.get("If-Unmodified-Since-Version")
        self.unmodified_since = None if header is None else int(header)

    def answer(self, path):
        match self.request.method, path:
            case "POST", ["items" | "collections" as kind]:
                response = self._batch(kind)
            case "PATCH" | "DELETE", ["items", key]:
                response = self._single(key)
            case "POST", ["settings"] if self.web:
                response = self._settings()
            case _:
                raise Refusal(405, "Method not allowed")
        response.headers["Last-Modified-Version"] = self.library.version[self.mode]
        return response

    def _batch(self, kind):
        objects = self.request.body
        if len(objects) > 50:
            raise Refusal(413, f"Cannot add more than 50 {kind} at a time")
        self._spend_token()
        library_version = self.library.version[self.mode]
        if self.unmodified_since is not None and library_version > self.unmodified_since:
            raise Refusal(412, "Library has been modified since specified version")
        report = {"successful": {}, "success": {}, "unchanged": {}, "failed": {}}
        reads = Reads(self.double, self.library, self.request)
        for index, fields in enumerate(objects):
            self.double.between_objects(index)
            try:
                key, changed = self._save(kind, dict(fields))
            except Refusal as refusal:
                report["failed"][str(index)] = {"code": refusal.status, "message": refusal.message}
                continue
            report["success" if changed else "unchanged"][str(index)] = key
            if changed:
                report["successful"][str(index)] = reads.envelope(getattr(self.library, kind)[key])
            elif self.web:
                self.library.bump(modes=["web"])
        return Response(body=report)

    def _single(self, key):
        if key not in self.library.items:
            raise Refusal(412 if self.request.method == "PATCH" else 404, "Item doesn't exist")
        fields = {"version": self.unmodified_since, **(self.request.body or {}), "key": key}
        if self.request.method == "PATCH":
            self._save("items", fields)
        else:
            self._check_version(self.library.items, key, fields["version"])
            self.library.erase(key)
        return Response(204)

    def _settings(self):
        for name, setting in self.request.body.items():
            if name not in _SETTINGS or len(str(setting["value"])) > 30_000:
                raise Refusal(400, f"Invalid setting '{name}'")
        self.library.settings.update(self.request.body)
        self.library.bump()
        return Response(204)

    def _spend_token(self):
        if token := self.request.headers.get("Zotero-Write-Token"):
            if not 5 <= len(token) <= 32:
                raise Refusal(400, "Write token must be 5-32 characters in length")
            if token in self.double.tokens:
                raise Refusal(412, "Write token already used")
            self.double.tokens.add(token)

    def _check_version(self, table, key, sent):
        if sent is None:
            if self.unmodified_since is None:
                raise Refusal(428, "Either If-Unmodified-Since-Version or 'version' is required")
        elif key not in table:
            if sent:
                raise Refusal(404, "Object doesn't exist (use version 0 to create it)")
        else:
            stored = self.library.versions[self.mode].get(key, 0)
            if stored > sent or (stored != sent and not self.web):
                raise Refusal(412, "Object has been modified since specified version")

    def _save(self, kind, fields):
        table, sent = getattr(self.library, kind), fields.pop("version", None)
        if "key" in fields:
            if not _KEY.fullmatch(fields["key"]):
                raise Refusal(400, "Invalid key")
            self._check_version(table, fields["key"], sent)
            if not self.web and fields["key"] not in table:
                raise Refusal(400, "'primaryData' not loaded")  # as Zotero 10.0.0 does
        key = fields.setdefault("key", self.library.new_key())
        changed = (self._save_item if kind == "items" else self._save_collection)(key, fields)
        if changed:
            self.library.bump(key)
            self.double.written.append(key)
        return key, changed

    def _save_collection(self, key, fields):
        collections = self.library.collections
        parent = fields["parentCollection"] = fields.get("parentCollection") or False
        if parent and parent not in collections:
            raise Refusal(409, "Parent collection not found")
        if self.web and len(fields["name"]) > 255:
            raise Refusal(413, "Collection name too long")
        collections[key] = collections.get(key, {}) | fields
        return True

    def _save_item(self, key, fields):
        old = self.library.items.get(key)
        if old is None and "itemType" not in fields:
            raise Refusal(400, "'itemType' property not provided")
        self._normalise(fields)
        if old is None:
            self.library.put(fields)
            return True
        new = old | fields
        if not self.web:
            promote_extra(new)
        differing = {name for name in new if (new[name] or None) != (old.get(name) or None)}
        if self.web and fields.get("tags"):
            differing.add("tags")
        if differing - _LEAVE_THE_DATE:
            self.library.modified_by[key] = USER_ID
            if "dateModified" not in differing:
                new["dateModified"] = self.library.now()
        self.library.items[key] = new
        if self.web and "relations" in differing:
            self._relate_back(key, new["relations"])
        return bool(differing)

    def _normalise(self, fields):
        if "tags" in fields:
            fields["tags"] = self._tags(fields["tags"])
        if set(fields.get("collections", ())) - self.library.collections.keys():
            raise Refusal(409, "Collection not found")
        if not self.web:
            return
        if unknown := fields.keys() - FIELDS:
            raise Refusal(400, f"Invalid property '{unknown.pop()}'")
        if fields.get("relations", {}).keys() - _PREDICATES:
            raise Refusal(400, "Unsupported predicate")
        if len(fields.get("note", "")) > 500_000 or len(fields.get("extra", "").encode()) > 65_535:
            raise Refusal(413, "Field too long")
        if "note" in fields:
            fields["note"] = sanitised(fields["note"])

    def _tags(self, tags):
        kept = {}
        for tag in tags:
            name, kind = tag["tag"].strip(), tag.get("type", 0)
            if self.web and len(name) > 255:
                raise Refusal(413, "Tag too long")
            name = name if self.web else unicodedata.normalize("NFC", name)
            if name:
                kept[name, self.web and kind] = {"tag": name} | ({"type": 1} if kind else {})
        return list(kept.values())

    def _relate_back(self, key, relations):
        for uri in as_list(relations.get("dc:relation")):
            if target := self.library.items.get(uri.rpartition("/")[2]):
                back = as_list(target["relations"].get("dc:relation"))
                if self.library.uri(key) not in back:
                    back = {"dc:relation": [*back, self.library.uri(key)]}
                    self.library.edit(target["key"], relations=target["relations"] | back)


def sanitised(html):
    """The server's rules are unknown. These are the note editor's."""
    html = re.sub(r"<!--.*?-->|</?(?!(?:div|p|pre|h\d|ul|ol|li|a|em|strong)\b)\w[^<>]*>", "", html)
    html = re.sub(r"(</(?:p|pre|h\d)>)\n?", "\\1\n", unicodedata.normalize("NFC", html))
    wrapped = html.startswith("<div data-schema-version")
    return html if wrapped else f'<div data-schema-version="9">{html}</div>'
