"""A library from a file, which is only ever read."""

import gzip
from pathlib import Path
from typing import NamedTuple

import orjson

from zotero_isle.errors import IsleError
from zotero_isle.library.paper import Collection, Paper
from zotero_isle.library.zotero_json import read_collections, read_papers


class LibraryFile(NamedTuple):
    name: str
    papers: list[Paper]
    collections: list[Collection]


def stamp_of(path: Path) -> str:
    """Changes whenever the file does."""
    try:
        status = path.stat()
    except OSError as error:
        raise IsleError(f"{path} cannot be read ({error.strerror}): check the path.") from None
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def read_library(path: Path | str) -> LibraryFile:
    path = Path(path)
    try:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rb") as stream:
            content = orjson.loads(stream.read())
    except (OSError, ValueError) as error:
        raise IsleError(f"{path} cannot be read ({error}): check the file.") from None
    if isinstance(content, list):
        content = {"items": content}
    return LibraryFile(
        content.get("name") or path.name.partition(".")[0],
        read_papers(content["items"]),
        read_collections(content.get("collections", ())),
    )
