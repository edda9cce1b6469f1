"""The text of a map's note: one sentence, then bytes as Braille, which no search matches."""

import hashlib
import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from html import unescape
from typing import Any

import orjson

from zotero_isle.store import bounded

VERSION = 1
MAGIC = b"ISLE"
SENTENCE = "zotero-isle keeps its map in this note, so please leave it as it is"
MOST_CHARACTERS = 250_000  # of one note, markup included
CHUNK_BYTES = MOST_CHARACTERS - 2_000
MOST_PARTS = 200
MOST_UNPACKED = 64 * 2**20

_BRAILLE = re.compile("[\u2800-\u28ff]+")
_MARKUP = re.compile(r"<[^<>]*>")
_PLAIN = re.compile(re.escape("".join(SENTENCE.split())) + r"(\(\d+/\d+\))?\.")
_PREAMBLE = len(MAGIC) + 3


class Damaged(ValueError):
    """The message completes "This note ..."."""


class TooNew(ValueError):
    pass


@dataclass(frozen=True)
class Header:
    library: str
    owner: str
    installation: str
    computer: str
    clock: int
    written: str
    key: str = ""
    edition: str = ""  # the same in all parts that were written together
    part: int = 0
    parts: int = 1
    sceneBytes: int = 0


@dataclass(frozen=True)
class Part:
    header: Header | None  # None if not even that can be read
    chunk: bytes
    fault: ValueError | None
    edited: bool  # there is text besides ours
    digest: str  # of the text, which survives Zotero's changes to the markup


@dataclass(frozen=True)
class Payload:
    scene_bytes: int
    content: bytes

    @classmethod
    def of(cls, scenes: object, state: object) -> "Payload":
        scene, rest = (
            zlib.compress(orjson.dumps(each, option=orjson.OPT_SERIALIZE_NUMPY))
            for each in (scenes, state)
        )
        return cls(len(scene), scene + rest)

    @classmethod
    def joined(cls, parts: Sequence[Part]) -> "Payload":
        """From all the parts of an edition, in order."""
        header, content = parts[0].header, b"".join(part.chunk for part in parts)
        if header is None or _edition(content) != header.edition:
            raise Damaged("does not fit its other parts")
        return cls(header.sceneBytes, content)

    @property
    def parts_needed(self) -> int:
        return -(-len(self.content) // CHUNK_BYTES)

    def scenes(self) -> Any:
        return _unpacked(self.content[: self.scene_bytes])

    def state(self) -> Any:
        return _unpacked(self.content[self.scene_bytes :])


def write_notes(payload: Payload, header: Header, keys: Sequence[str]) -> list[str]:
    """The HTML of one note for each key, of which there must be `payload.parts_needed` or more."""
    size = -(-len(payload.content) // len(keys))
    header = replace(
        header, edition=_edition(payload.content), parts=len(keys), sceneBytes=payload.scene_bytes
    )
    notes = []
    for part, key in enumerate(keys):
        head = orjson.dumps(replace(header, key=key, part=part))
        chunk = payload.content[part * size : (part + 1) * size]
        frame = MAGIC + bytes([VERSION]) + len(head).to_bytes(2) + head + chunk
        number = f" ({part + 1}/{len(keys)})" if len(keys) > 1 else ""
        braille = to_braille(frame + zlib.crc32(frame).to_bytes(4))
        notes.append(f"<p>{SENTENCE}{number}.</p>\n<pre>{braille}</pre>")
    return notes


def read_note(html: str) -> Part | None:
    """None for a note that is not one of ours."""
    text = "".join(unescape(_MARKUP.sub("", html)).split())
    runs = _BRAILLE.findall(text)
    if not _PLAIN.match(text) and not any(run.startswith(to_braille(MAGIC)) for run in runs):
        return None
    frame = "".join(runs).encode("utf-16-le")[::2]
    edited = not _PLAIN.fullmatch(_BRAILLE.sub("", text))
    digest = hashlib.sha256(text.encode(errors="replace")).hexdigest()[:32]
    end = _PREAMBLE + int.from_bytes(frame[_PREAMBLE - 2 : _PREAMBLE])
    header = _header(frame[_PREAMBLE:end])
    fault: ValueError | None = None
    if zlib.crc32(frame[:-4]).to_bytes(4) != frame[-4:] or not frame.startswith(MAGIC):
        fault = Damaged("is damaged")
    elif frame[len(MAGIC) : len(MAGIC) + 1] != bytes([VERSION]):
        fault = TooNew("was written by a newer zotero-isle")
    elif header is None:
        fault = Damaged("is damaged")
    return Part(header, frame[end:-4], fault, edited, digest)


def to_braille(content: bytes) -> str:
    units = bytearray(b"\x00\x28" * len(content))
    units[::2] = content
    return units.decode("utf-16-le")


def _header(text: bytes) -> Header | None:
    try:
        fields = orjson.loads(text)
        values = {name: fields[name] for name in Header.__annotations__}
    except (ValueError, KeyError, TypeError):
        return None
    if any(type(values[name]) is not kind for name, kind in Header.__annotations__.items()):
        return None
    header = Header(**values)
    return header if 0 <= header.part < header.parts <= MOST_PARTS else None


def _edition(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _unpacked(packed: bytes) -> Any:
    try:
        inflater = zlib.decompressobj()
        text = inflater.decompress(packed, MOST_UNPACKED)
        if inflater.eof:
            return bounded.parse(text)
    except (zlib.error, ValueError):
        raise Damaged("is damaged") from None
    raise Damaged("is cut short, or larger than any map")
