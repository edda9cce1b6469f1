"""A library's settings. Those that decide the tags are the same on every computer."""

import unicodedata
from dataclasses import dataclass, replace
from typing import Any

from zotero_isle.errors import IsleError
from zotero_isle.store.stores import Stores

LONGEST_PREFIX = 40
_SHARED = {"tag_prefix": "prefix", "tagging": "tagging"}  # each with its kind of fact
_LOCAL = ("method", "group_writes", "write_note")


@dataclass(frozen=True)
class Settings:
    method: str = "isle"
    tag_prefix: str = "isle/"
    tagging: bool = True
    group_writes: bool = False
    write_note: bool = True


def read_settings(stores: Stores) -> Settings:
    local = stores.values.get("settings", {})
    shared = {name: stores.facts.get(kind) for name, kind in _SHARED.items()}
    chosen = {name: local.get(name) for name in _LOCAL} | shared
    return Settings(**{name: value for name, value in chosen.items() if value is not None})


def change_settings(stores: Stores, **changes: Any) -> None:
    before = read_settings(stores)
    after = checked(replace(before, **changes))
    for name, kind in _SHARED.items():
        if getattr(after, name) != getattr(before, name):
            stores.facts.set(kind, to=getattr(after, name))
    stores.values.stage("settings", {name: getattr(after, name) for name in _LOCAL})


def checked(settings: Settings) -> Settings:
    if settings.method not in ("isle", "paper"):
        raise IsleError(f"There is no method {settings.method!r}. Choose isle or paper.")
    prefix = unicodedata.normalize("NFC", settings.tag_prefix).lstrip()
    if not 0 < len(prefix) <= LONGEST_PREFIX or any(
        unicodedata.category(letter) in ("Cc", "Cs") for letter in prefix
    ):
        raise IsleError(
            f"The prefix tells the map's tags from yours: give 1 to {LONGEST_PREFIX} characters, "
            "such as isle/."
        )
    return replace(settings, tag_prefix=prefix)
