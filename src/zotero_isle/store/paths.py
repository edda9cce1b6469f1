"""Where a library's stores are kept."""

import os
from dataclasses import dataclass
from pathlib import Path

import platformdirs

APP = "zotero-isle"


def home() -> Path:
    """The folder of everything that cannot be rebuilt."""
    return _moved() or platformdirs.user_data_path(APP, appauthor=False)


def _moved() -> Path | None:
    folder = os.environ.get("ZOTERO_ISLE_HOME")
    return Path(folder).expanduser().absolute() if folder else None


@dataclass(frozen=True)
class Paths:
    data: Path
    cache: Path

    @classmethod
    def of(cls, folder_name: str) -> "Paths":
        caches = home() / "cache" if _moved() else platformdirs.user_cache_path(APP, False)
        return cls(home() / "libraries" / folder_name, caches / folder_name)

    @property
    def sidecar(self) -> Path:
        return self.data / "sidecar.sqlite"

    @property
    def lock(self) -> Path:
        return self.data / "sidecar.lock"
