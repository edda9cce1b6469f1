"""A library in Zotero, as far as we read it."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, Self

from zotero_isle.errors import IsleError
from zotero_isle.zotero import errors, keys
from zotero_isle.zotero.access import LibraryInfo, describe_local, describe_web, prefix_of
from zotero_isle.zotero.connection import Connection, RefusedError, Reply
from zotero_isle.zotero.source import Source

Json = dict[str, Any]

_PAGE = 100
_LISTING_ATTEMPTS = 3


class Group(NamedTuple):
    id: int
    name: str


class Remote:
    """Contacts Zotero on first use. For one thread at a time."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.given_keys: dict[str, str] = {}  # the desktop's keys for what we created, by our own
        self._connection: Connection | None = None
        self._info: LibraryInfo | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = self._info = None

    @property
    def connection(self) -> Connection:
        if self._connection is None:
            self._connection = Connection(self.source, keys.web_key() if self.source.web else None)
        return self._connection

    @property
    def info(self) -> LibraryInfo:
        """The library that we are bound to: the first one seen, until `bind` says otherwise."""
        if self._info is None:
            self.bind(self.describe())
        assert self._info is not None
        return self._info

    def bind(self, info: LibraryInfo) -> None:
        """From now on, fail rather than read or write any other database."""
        self._info = info
        self.connection.prefix = prefix_of(self.source, info.owner)
        self.connection.server_id = None if self.source.web else info.identity

    def describe(self) -> LibraryInfo:
        """The library that is at this address now."""
        if self.source.web:
            if self._info and not self._info.unwritable:
                return self._info  # a key never changes accounts
            with self._watching_key():
                return describe_web(self.connection, self.source)
        bound, self.connection.server_id = self.connection.server_id, None
        try:
            return describe_local(self.connection, self.source)
        finally:
            self.connection.server_id = bound

    def version(self) -> int:
        """The library's version, in one small request. The desktop's trash does not move it."""
        return self._get("/searches", limit=1).version

    def collection_versions(self) -> tuple[dict[str, int], int]:
        """With the library's version."""
        reply = self._get("/collections", format="versions")
        return reply.json(dict), reply.version

    def collections(self) -> list[Json]:
        return self._pages(f"{self._prefix}/collections")

    def item_versions(self) -> dict[str, int]:
        """Of all top-level items, the trash included, most recently modified first."""
        return self._get("/items/top", format="versions", includeTrashed=1).json(dict)

    def trashed_keys(self) -> set[str]:
        """On zotero.org, with those of trashed child items."""
        path = "/items/trash" if self.source.web else "/items/trash/top"
        return set(self._get(path, format="versions").json(dict))

    def tag_counts(self) -> dict[str, int]:
        """The desktop only: how many items of any kind have each tag."""
        counts: dict[str, int] = {}
        for tag in self._get("/tags").json(list):
            counts[tag["tag"]] = counts.get(tag["tag"], 0) + tag["meta"]["numItems"]
        return counts

    def items(self, wanted: Sequence[str], trashed: Collection[str] = ()) -> dict[str, Json]:
        """Top-level items, from the trash too, but no erased ones. zotero.org takes 50 keys."""
        found = {}
        listed = [key for key in wanted if key not in trashed]
        if self.source.web or len(listed) > 1:
            asked = ",".join(wanted if self.source.web else listed)
            reply = self._get("/items/top", itemKey=asked, includeTrashed=1, limit=len(wanted))
            found = {item["key"]: item for item in reply.json(list)}
        if not self.source.web:
            # The desktop leaves the trash out of a list by key, whatever includeTrashed says.
            for key in wanted:
                if key not in found and (item := self._item(key)):
                    found[key] = item
        return {key: found[key] for key in wanted if key in found}

    def schema(self) -> Json:
        return self.connection.get("/schema").json(dict)

    def groups(self) -> list[Group]:
        listed = self._pages(f"/users/{self.info.owner if self.source.web else 0}/groups")
        return [Group(group["id"], group["data"]["name"]) for group in listed]

    def searches(self) -> dict[str, str]:
        """The names of the saved searches, by key."""
        listed = [search["data"] for search in self._pages(f"{self._prefix}/searches")]
        return {data["key"]: data["name"] for data in listed if not data.get("deleted")}

    def search_members(self, key: str) -> list[str]:
        """The keys that a saved search finds, among them those of notes and attachments."""
        if self.source.web:
            raise IsleError("zotero.org cannot run a saved search: map it without --web.")
        if key not in self.searches():
            raise IsleError("That saved search is no longer in Zotero: choose another.")
        return list(self._get(f"/searches/{key}/items", format="versions").json(dict))

    @property
    def _prefix(self) -> str:
        return prefix_of(self.source, self.info.owner)

    def _item(self, key: str) -> Json | None:
        try:
            item = self.connection.get(f"{self._prefix}/items/{key}").json(dict)
        except RefusedError as refusal:
            if refusal.status == 404:
                return None
            raise
        return None if item["data"].get("parentItem") else item

    def _get(self, path: str, **parameters: str | int) -> Reply:
        return self._read(self._prefix + path, **parameters)

    def _read(self, path: str, **parameters: str | int) -> Reply:
        with self._watching_key():
            try:
                return self.connection.get(path, **parameters)
            except RefusedError as refusal:
                if refusal.status == 403 and self.source.web:
                    raise errors.BadKeyError(
                        f"The API key may not read this library: allow it at {errors.KEYS_PAGE}."
                    ) from None
                raise

    def _pages(self, path: str) -> list[Json]:
        """A whole list. An edit shifts the pages under us, and then we start again."""
        for _ in range(_LISTING_ATTEMPTS):
            first = self._read(path, limit=_PAGE)
            later = [
                self._read(path, limit=_PAGE, start=n) for n in range(_PAGE, first.total, _PAGE)
            ]
            rows = [row for page in (first, *later) for row in page.json(list)]
            if len({row.get("key") or row["id"] for row in rows}) == first.total and all(
                (page.version, page.total) == (first.version, first.total) for page in later
            ):
                return rows
        raise errors.BusyError("The library keeps changing: try again when Zotero has finished.")

    @contextmanager
    def _watching_key(self) -> Iterator[None]:
        """After a refusal, start afresh: the user may log in again while we run."""
        try:
            yield
        except errors.BadKeyError:
            self.close()
            raise
