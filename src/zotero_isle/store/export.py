"""The JSON export: a map's papers to read, and the user's work to restore."""

from collections.abc import Mapping, Sequence
from json import detect_encoding
from typing import Any, NamedTuple

import orjson

from zotero_isle.atlas.state import Step
from zotero_isle.errors import IsleError
from zotero_isle.store import bounded
from zotero_isle.store.columns import step_from_json, step_to_json
from zotero_isle.store.facts import Fact
from zotero_isle.store.saved_map import MAIN, SavedMap
from zotero_isle.store.snapshot import Snapshot

FORMAT = "zotero-isle"
VERSION = 1
MOST_BYTES = 128 * 2**20


class BadExport(IsleError):
    code = "bad-export"


class Export(NamedTuple):
    map_id: str
    placements: dict[str, tuple[float, float]]  # of `papers`, which the user may have edited
    snapshot: Snapshot
    histories: dict[str, tuple[list[Step], list[Step]]]  # done, and undone
    generic: dict[str, bool]  # terms that the user marked generic, or rescued


def write_export(
    map_id: str,
    papers: list[dict[str, Any]],
    maps: Sequence[SavedMap],
    facts: Sequence[Fact],
    generic: Mapping[str, bool],
) -> str:
    history = {
        saved.id: {
            "done": [step_to_json(step) for step in saved.done],
            "undone": [step_to_json(step) for step in saved.undone],
        }
        for saved in maps
    }
    head = _dumps({"format": FORMAT, "version": VERSION, "map": map_id, "generic": generic})[:-1]
    rows = ",\n".join(map(_dumps, papers))  # one to a line, to be read and compared
    state = _dumps(Snapshot.of(maps, facts).to_json())
    return f'{head},\n"papers":[\n{rows}\n],\n"state":{state},\n"history":{_dumps(history)}}}\n'


def read_export(content: bytes | str) -> Export:
    from zotero_isle.store import checks  # pydantic is slow to import

    if len(content) > MOST_BYTES:
        raise BadExport(f"An export may be {MOST_BYTES >> 20} MB at most: choose the right file.")
    try:
        json = bounded.parse(_text(content).encode())
        if not isinstance(json, dict) or "papers" not in json:
            raise ValueError("it has no `papers`")
        if isinstance(version := json.get("version", VERSION), int) and version > VERSION:
            raise BadExport("A newer zotero-isle made this export: upgrade to import it.")
        rows = checks.ROWS.validate_python(json["papers"])
        histories = checks.HISTORIES.validate_python(json.get("history", {}))
        return Export(
            str(json.get("map", MAIN)),
            {row["key"]: (row["x"], row["y"]) for row in rows if row["placed"]},
            Snapshot.from_json(json["state"]) if "state" in json else Snapshot({}, []),
            {
                id_: (_steps(each["done"]), _steps(each["undone"]))
                for id_, each in histories.items()
            },
            checks.MARKS.validate_python(json.get("generic", {})),
        )
    except ValueError as error:
        raise BadExport(
            f"This is not a whole zotero-isle export ({checks.complaint(error)}): "
            "give a file that `zotero-isle export` wrote as JSON."
        ) from None


def _text(content: bytes | str) -> str:
    """Windows PowerShell saves `export > file` as UTF-16."""
    if isinstance(content, bytes):
        content = content.decode(detect_encoding(content))
    return content.removeprefix("\ufeff")


def _steps(steps: Sequence[Any]) -> list[Step]:
    return [step_from_json(step) for step in steps]


def _dumps(value: object) -> str:
    return orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY).decode()
