"""The note decoder and the import reader either succeed or say what is wrong.

For a long run: ZOTERO_ISLE_RUNS=20000 pytest tests/store/test_hostile_input.py
"""

import copy
import json
import os
import random
import tracemalloc
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.store import released
from zotero_isle.store import export
from zotero_isle.store.export import BadExport, read_export
from zotero_isle.store.snapshot import Snapshot
from zotero_isle.sync import note_format
from zotero_isle.sync.note_format import (
    Damaged,
    Header,
    Payload,
    read_note,
    to_braille,
    write_notes,
)

EXPORT = (released.FOLDER / "export.json").read_bytes()
HEADER = Header("user", "1", "a", "", 1, "")
(NOTE,) = write_notes(Payload.of({}, json.loads(EXPORT)["state"]), HEADER, ["NTPARTA2"])

fuzzing = settings(max_examples=int(os.environ.get("ZOTERO_ISLE_RUNS", 60)))
scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5)
anything = scalars | st.lists(scalars, max_size=3) | st.dictionaries(st.text(max_size=3), scalars)


@st.composite
def spliced(draw, whole, pieces):
    start = draw(st.integers(0, len(whole)))
    return whole[:start] + draw(pieces) + whole[start + draw(st.integers(0, 30)) :]


@st.composite
def altered(draw, whole):
    """The same JSON with one value replaced or taken out."""
    whole = copy.deepcopy(whole)
    holder, name = draw(st.sampled_from(list(places_in(whole))))
    if draw(st.booleans()):
        holder[name] = draw(anything)
    else:
        del holder[name]
    return whole


def places_in(value):
    if isinstance(value, dict | list):
        for name in value if isinstance(value, dict) else range(len(value)):
            yield value, name
            yield from places_in(value[name])


def framed(content):
    return to_braille(content + zlib.crc32(content).to_bytes(4))


@fuzzing
@given(spliced(NOTE, st.text(st.sampled_from("<>&#;x1 ⠀⡉⣿\ud800é"), max_size=8)))
def test_a_spliced_note_is_refused_or_reads_the_same(html):
    if (part := read_note(html)) and not part.fault:
        assert (part.header, part.chunk) == (read_note(NOTE).header, read_note(NOTE).chunk)


@fuzzing
@given(st.binary(max_size=40), altered(vars(read_note(NOTE).header)))
def test_nonsense_with_a_right_checksum_is_refused(junk, header):
    assert read_note(framed(b"ISLE" + junk)).fault
    head = json.dumps(header).encode()
    part = read_note(framed(b"ISLE\1" + len(head).to_bytes(2) + head + junk))
    with pytest.raises(Damaged):
        Payload.joined([part]).state()


@fuzzing
@given(altered(json.loads(EXPORT)))
def test_an_altered_export_is_refused_or_can_be_stored(content):
    try:
        snapshot = read_export(json.dumps(content)).snapshot
    except BadExport as error:
        assert len(str(error)) < 400
    else:
        stored = Payload.of({}, snapshot.to_json()).state()
        assert Snapshot.from_json(stored).maps == snapshot.maps


@fuzzing
@given(spliced(EXPORT, st.binary(max_size=4)))
def test_a_spliced_export_is_refused_or_has_finite_placements(content):
    try:
        placements = read_export(content).placements
    except BadExport as error:
        assert "export" in str(error)
    else:
        json.dumps(placements, allow_nan=False)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "not a whole"),
        (b"key,title\nA,B", "not a whole"),
        (b"[" * 100_000, "not a whole"),
        (b"[" + b"[]," * 3_000_000 + b"[]]", "more entries"),
        (EXPORT.replace(b'"",true,', b'"",%b,' % (b"[" * 300 + b"]" * 300), 1), "too deep"),
        (b'{"papers": [], "version": 2}', "upgrade"),
        (b'{"papers": [{"key": "A", "x": 1e999, "y": 0, "placed": true}]}', "not a whole"),
        (b'{"papers": [{"key": "A", "x": 1, "placed": true}]}', "0.y"),
    ],
    ids=["empty", "csv", "deep", "wide", "deep fact", "newer", "infinite", "no y"],
)
def test_a_wrong_file_is_explained(content, reason):
    with pytest.raises(BadExport, match=reason):
        read_export(content)


def test_an_oversized_export_is_not_parsed(monkeypatch):
    monkeypatch.setattr(export, "MOST_BYTES", len(EXPORT) - 1)
    with pytest.raises(BadExport, match="at most"):
        read_export(EXPORT)


def test_a_note_that_unpacks_without_end_is_cut_off(monkeypatch):
    monkeypatch.setattr(note_format, "MOST_UNPACKED", 2**20)
    bomb = Payload(0, zlib.compress(b" " * 2**25 + b"1", 1))
    tracemalloc.start()
    with pytest.raises(Damaged, match="larger than any map"):
        bomb.state()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2**23


def test_no_part_is_too_long_and_no_search_finds_the_payload():
    payload = Payload(0, random.Random(0).randbytes(3 * note_format.CHUNK_BYTES))
    header = Header("group:123456789", "123456789", "a" * 16, "𝕏" * 100, 2**33, "x" * 25)
    notes = write_notes(payload, header, ["NTPARTA2"] * payload.parts_needed)
    assert len(notes) == 3 and max(map(len, notes)) <= 250_000
    assert not any(letter.isalnum() for letter in notes[0].split("<pre>")[1].removesuffix("</pre>"))
    assert Payload.joined([read_note(html) for html in notes]) == payload
