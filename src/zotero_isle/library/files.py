"""A library from a file, which is only ever read."""

import gzip
import json
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from zotero_isle.errors import IsleError
from zotero_isle.library import limits
from zotero_isle.library.limits import FileError
from zotero_isle.library.paper import Collection, Paper
from zotero_isle.library.text import plain
from zotero_isle.library.zotero_json import read_collections, read_papers

_OTHER_FORMAT = (
    "it is neither BibTeX nor the JSON of Zotero's API: leave out --file to read Zotero itself, or "
    "choose File > Export Library > BibTeX there"
)
_CHUNK = 1024 * 1024


class LibraryFile(NamedTuple):
    name: str
    papers: list[Paper]
    collections: list[Collection]


def stamp_of(path: Path) -> str:
    """Changes whenever the file does."""
    with _explaining(path):
        status = path.stat()
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def read_library(path: Path | str) -> LibraryFile:
    """BibTeX or Zotero's JSON, gzipped or not."""
    path = Path(path)
    unpacked_name = Path(path.name.removesuffix(".gz"))
    with _explaining(path):
        text = _read_text(path)
        limits.check(sum(map(text.count, ",[{#")), limits.MAX_VALUES, "values")
        if not text.strip():
            raise FileError("it is empty: export the library again")
        if re.match(r"\s*[\[{]", text):
            library = _read_json(text)
        elif re.match(r"\s*[@%]", text) or unpacked_name.suffix.lower().startswith(
            (".bib", ".txt")
        ):
            from zotero_isle.library.bibtex import read_bibtex  # its parsers are slow to import

            library = LibraryFile("", *read_bibtex(text))
        else:
            raise FileError(_OTHER_FORMAT)
        papers = _distinct(library.papers)
    return LibraryFile(plain(library.name or unpacked_name.stem), papers, library.collections)


def _read_text(path: Path) -> str:
    content = bytearray()
    with path.open("rb") as file:
        stream = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(b"\x1f\x8b") else file
        while chunk := stream.read(_CHUNK):
            content += chunk
            limits.check(len(content), limits.MAX_BYTES, "bytes, unpacked")
    return content.decode(json.detect_encoding(content))


def _read_json(text: str) -> LibraryFile:
    content = orjson.loads(text)
    if isinstance(content, list):
        content = {"items": content}
    items, collections = content.get("items"), content.get("collections") or []
    if not (isinstance(items, list) and isinstance(collections, list)) or _is_foreign(items):
        raise FileError(_OTHER_FORMAT)
    limits.check(max(len(items), len(collections)), limits.MAX_RECORDS, "records")
    name = content.get("name")
    name = name if isinstance(name, str) else ""
    return LibraryFile(name, read_papers(items), read_collections(collections))


def _is_foreign(items: list[Any]) -> bool:
    """CSL JSON, for one, has `id` and `type`."""
    return bool(items) and not any(
        isinstance(item, dict) and ("itemType" in item or "data" in item) for item in items
    )


def _distinct(papers: list[Paper]) -> list[Paper]:
    """Pages of the API that were saved one after another may repeat an item."""
    by_key: dict[str, Paper] = {}
    for paper in papers:
        limits.check(len(paper.key), limits.MAX_KEY_LENGTH, "characters in one key")
        longest = max(len(paper.title), len(paper.abstract), len(paper.venue))
        limits.check(longest, limits.MAX_FIELD_LENGTH, "characters in one field")
        if by_key.setdefault(paper.key, paper) != paper:
            raise FileError(f"two different items have the key {paper.key}: remove one")
    return list(by_key.values())


@contextmanager
def _explaining(path: Path) -> Iterator[None]:
    try:
        yield
    except IsleError as error:
        reason = str(error).removesuffix(".")
    except (gzip.BadGzipFile, EOFError, zlib.error):
        reason = "it is damaged or cut short: copy or export it again"
    except OSError as error:
        reason = f"the system says “{error.strerror}”: check the path"
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        reason = f"line {line} is not UTF-8: save or export the file as UTF-8"
        if b"\0" in error.object[:1000] or error.object.startswith(b"%PDF"):
            reason = _OTHER_FORMAT
    except orjson.JSONDecodeError as error:
        reason = f"its JSON is broken in line {error.lineno} ({error.msg}): export it again"
    else:
        return
    raise FileError(f"{path} cannot be read, as {reason[0].lower()}{reason[1:]}.") from None
