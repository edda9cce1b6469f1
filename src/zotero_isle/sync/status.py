"""What the stores say of a library, read without opening it or contacting Zotero."""

from contextlib import closing
from typing import Any

from zotero_isle.store.batches import Batches
from zotero_isle.store.cache import Cache
from zotero_isle.store.clock import Clock
from zotero_isle.store.facts import Facts
from zotero_isle.store.paths import Paths
from zotero_isle.store.saved_map import MAIN, SavedMap
from zotero_isle.store.sidecar import Sidecar
from zotero_isle.store.values import Values
from zotero_isle.zotero.source import Source


def read_status(source: Source) -> dict[str, Any]:
    paths = Paths.of(source.folder_name)
    summary = Cache.summary(paths.cache)
    status: dict[str, Any] = {
        "name": summary.name if summary else None,
        "papers": summary.papers if summary else 0,
        "pulled": summary.pulled_at if summary else None,
        "sidecar": str(paths.sidecar),
        "drawn": False,
        "placed": 0,
        "regions": 0,
        "maps": 0,
        "notes": [],
        "tagger": None,  # "this computer", or another's name
        "written": None,
    }
    if not paths.sidecar.exists():
        return status
    with closing(Sidecar(paths.sidecar, peek=True)) as sidecar:
        return status if sidecar.is_blank else status | _saved(sidecar)


def _saved(sidecar: Sidecar) -> dict[str, Any]:
    values = Values(sidecar)
    facts, main = Facts(sidecar, Clock(values)), SavedMap(sidecar, values, MAIN)
    spots = [spot for spot in main.current.spots.values() if spot]
    parts = values.get("note", {}).get("parts", {})
    if tagger := facts.get("tagger"):
        this = tagger["installation"] == values["installation"]["id"]
        tagger = "this computer" if this else tagger["computer"] or "another computer"
    return {
        "drawn": main.drawing is not None,
        "placed": sum(spot.placed for spot in spots),
        "regions": len({spot.region for spot in spots} - {None}),
        "maps": 1 + len(facts.of_kind("map")),
        "notes": [key for key, part in parts.items() if part["created"]],
        "tagger": tagger,
        "written": next((batch.time for batch in Batches(sidecar, values).history()), None),
    }
