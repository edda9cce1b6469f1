"""A library's contents, and what its user can do to them in Zotero.

Doubles of several modes can serve one library, as if their Zoteros synced at once. Each mode counts
versions in its own way.
"""

import copy
import random
import threading
from datetime import UTC, datetime, timedelta

KEY_ALPHABET = "23456789ABCDEFGHIJKLMNPQRSTUVWXYZ"
USER_ID = 4242
EVERYWHERE = ("web", "local10")
WEB_ONLY = ("web",)


class Library:
    def __init__(self, items=(), collections=(), *, name="My Library", group=None):
        self.name, self.group = name, group
        self.items, self.collections, self.searches = {}, {}, {}
        self.settings = {}
        self.erased = {"items": {}, "collections": {}}  # key -> version on the web
        self.version = {"web": 0, "local10": 0, "local9": 0}
        self.versions = {mode: {} for mode in self.version}
        self.modified_by = {}
        self.editing = "members"  # a group's libraryEditing
        self.lock = threading.RLock()
        self._random = random.Random(name)
        self._clock = datetime(2024, 1, 1, tzinfo=UTC)
        self.add(items, collections)

    def now(self):
        self._clock += timedelta(minutes=1)
        return self._clock.strftime("%Y-%m-%dT%H:%M:%SZ")

    def new_key(self):
        return "".join(self._random.choices(KEY_ALPHABET, k=8))

    def uri(self, key):
        owner = f"groups/{self.group}" if self.group else f"users/{USER_ID}"
        return f"http://zotero.org/{owner}/items/{key}"

    def bump(self, *keys, modes=EVERYWHERE):
        for mode in modes:
            self.version[mode] += 1
            self.versions[mode].update(dict.fromkeys(keys, self.version[mode]))

    def sync(self):
        """Zotero 9 shows only the versions that it last got from zotero.org."""
        self.version["local9"] = self.version["web"]
        self.versions["local9"] = dict(self.versions["web"])

    def item(self, key):
        """A copy of an item's data, or None."""
        return copy.deepcopy(self.items.get(key))

    def tags(self, key):
        return sorted(tag["tag"] for tag in self.items[key]["tags"])

    def notes(self):
        """The HTML of the standalone notes outside the trash, by key."""
        return {
            key: data["note"]
            for key, data in self.items.items()
            if data["itemType"] == "note" and not data.get("parentItem") and not data.get("deleted")
        }

    def dump(self):
        return copy.deepcopy({"items": self.items, "collections": self.collections})

    def add(self, items=(), collections=()):
        """Add items and collections in the API's layout; returns the items' keys."""
        with self.lock:
            for each in collections:
                data = {"parentCollection": False, **each.get("data", each)}
                self.collections[data["key"]] = data
                self.bump(data["key"])
            keys = [self.put(each.get("data", each)) for each in items]
            if keys:
                self.bump(*keys)
            return keys

    def put(self, fields):
        now, key = self.now(), fields.get("key") or self.new_key()
        empty = {"tags": [], "collections": [], "relations": {}}
        dates = {"dateAdded": now, "dateModified": now}
        self.items[key] = empty | dates | copy.deepcopy(fields) | {"key": key}
        self.items[key].pop("version", None)
        self.erased["items"].pop(key, None)
        return key

    def add_search(self, name, title_contains):
        key = self.new_key()
        condition = {"condition": "title", "operator": "contains", "value": title_contains}
        self.searches[key] = {"key": key, "name": name, "conditions": [condition]}
        self.bump(key)
        return key

    def edit(self, key, **fields):
        with self.lock:
            if fields.keys() - {"collections", "relations"}:
                fields = {"dateModified": self.now(), **fields}
            self.items[key].update(copy.deepcopy(fields))
            self.bump(key)

    def add_tag(self, key, name, automatic=False):
        tag = {"tag": name, "type": 1} if automatic else {"tag": name}
        self.edit(key, tags=[*self._tags_but(key, name), tag])

    def remove_tag(self, key, name):
        self.edit(key, tags=self._tags_but(key, name))

    def rename_tag(self, old, new):
        """The tag becomes manual, and the desktop raises no version."""
        with self.lock:
            keys = [key for key in self.items if old in self.tags(key)]
            for key in keys:
                self.items[key]["tags"] = [*self._tags_but(key, old, new), {"tag": new}]
            self.bump(*keys, modes=WEB_ONLY)

    def delete_automatic_tags(self):
        with self.lock:
            for key, data in self.items.items():
                manual = [tag for tag in data["tags"] if not tag.get("type")]
                if manual != data["tags"]:
                    data["tags"] = manual
                    self.bump(key)

    def trash(self, key):
        """As in the item list, where the desktop raises no version."""
        with self.lock:
            self.items[key].update(deleted=1, dateModified=self.now())
            self.bump(key, modes=WEB_ONLY)

    def restore(self, key):
        with self.lock:
            self.items[key].pop("deleted", None)
            self.bump(key)
            for other, data in self.items.items():
                replaced = as_list(data["relations"].get("dc:replaces"))
                if self.uri(key) in replaced:
                    replaced.remove(self.uri(key))
                    self.edit(other, relations=data["relations"] | {"dc:replaces": replaced})

    def erase(self, key):
        with self.lock:
            for child in self._children(key):
                self.erase(child)
            del self.items[key]
            self.bump()
            self.erased["items"][key] = self.version["web"]

    def merge(self, survivor, loser):
        with self.lock:
            kept, lost = self.items[survivor], self.items[loser]
            replaced = [
                *as_list(kept["relations"].get("dc:replaces")),
                *as_list(lost["relations"].pop("dc:replaces", None)),
                self.uri(loser),
            ]
            self.edit(
                survivor,
                tags=kept["tags"] + self._tags_but(loser, *self.tags(survivor)),
                collections=list(dict.fromkeys(kept["collections"] + lost["collections"])),
                relations=kept["relations"] | {"dc:replaces": replaced},
            )
            for child in self._children(loser):
                self.edit(child, parentItem=survivor)
            self.edit(loser, deleted=1)

    def edit_collection(self, key, **fields):
        """`deleted=True` moves it to the trash."""
        with self.lock:
            self.collections[key].update(fields)
            self.bump(key)

    def erase_collection(self, key):
        """Its members lose it, and keep their versions."""
        with self.lock:
            for child in [k for k, c in self.collections.items() if c["parentCollection"] == key]:
                self.erase_collection(child)
            del self.collections[key]
            for data in self.items.values():
                data["collections"] = [each for each in data["collections"] if each != key]
            self.bump()
            self.erased["collections"][key] = self.version["web"]

    def _tags_but(self, key, *names):
        return [tag for tag in self.items[key]["tags"] if tag["tag"] not in names]

    def _children(self, key):
        return [child for child, data in self.items.items() if data.get("parentItem") == key]


def as_list(uris):
    return [uris] if isinstance(uris, str) else list(uris or ())
