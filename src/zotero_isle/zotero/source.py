"""Which library a command works on, and by which route."""

import hashlib
import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

from zotero_isle.errors import IsleError

LOCAL_URL = "http://127.0.0.1:23119/api"
WEB_URL = "https://api.zotero.org"


@dataclass(frozen=True)
class Source:
    """By default, My Library in the Zotero that runs on this computer."""

    web: bool = False
    group: str | None = None  # an id, or a name until `zotero.groups.resolve` has looked it up
    file: Path | None = None

    def __post_init__(self) -> None:
        if self.group is not None:
            object.__setattr__(self, "group", str(self.group).strip())
        if self.file is not None:
            object.__setattr__(self, "file", Path(self.file).expanduser().resolve())
            if self.web or self.group is not None:
                raise IsleError("--file is a library of its own: leave out --web and --group.")

    @property
    def route(self) -> Literal["file", "web", "local"]:
        return "file" if self.file else "web" if self.web else "local"

    @property
    def resolved(self) -> bool:
        """False while a group is known by its name only."""
        return self.group is None or (self.group.isascii() and self.group.isdigit())

    @property
    def library(self) -> str:
        """The library's name in the service's commands."""
        return "user" if self.group is None else f"group:{self.group}"

    @property
    def folder_name(self) -> str:
        """Of this library's stores. Versions differ between routes, so each has its own."""
        if self.file:
            stem = re.sub(r"[^a-z0-9]+", "-", self.file.name.partition(".")[0].lower())[:40]
            return f"file-{stem}-{hashlib.sha256(os.fsencode(self.file)).hexdigest()[:12]}"
        if not self.resolved:
            raise ValueError("resolve the group's name first")
        return f"{self.route}-{self.library.replace(':', '-')}"

    @property
    def port(self) -> int | None:
        """What tells apart two Zoteros that run on this computer."""
        return urlsplit(self.url).port if self.route == "local" else None

    @property
    def url(self) -> str:
        if self.web:
            return (os.environ.get("ZOTERO_ISLE_WEB_URL") or WEB_URL).rstrip("/")
        return (os.environ.get("ZOTERO_ISLE_LOCAL_URL") or LOCAL_URL).rstrip("/")
