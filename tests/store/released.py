"""What the files in version_1 hold. They were written by that release, and never change."""

from pathlib import Path

from zotero_isle.atlas.state import Delta, Region, Spot, Step
from zotero_isle.store.batches import BatchRow
from zotero_isle.store.columns import Stamp, Stamped
from zotero_isle.store.facts import Fact
from zotero_isle.store.saved_map import Drawing
from zotero_isle.store.snapshot import MapSnapshot

FOLDER = Path(__file__).parent / "version_1"
INSTALLATION = "0123456789abcdef"
NOTE_KEYS = ["NTPARTA2", "NTPARTB3"]
EARLY, LATE = 5 * 2**20 + 7, 9 * 2**20 + 7

PLACED = Spot(1 / 3, -2.5, 0.25, 0.5, True, 0.0, "r1", None, 1.0)
RESTING = Spot(0.25, 0.5, 0.25, 0.5, False, 0.0, "r1", None, 0.9)
SPOTS = {
    "PLACED22": PLACED,
    "FLLWED22": Spot(0.3, -2.4, 0.7, 0.1, False, 0.8, "r1", "r2", 0.6, "new"),
    "HIDDEN22": Spot(0.9, 0.9, 0.9, 0.9, False, 0.0, None, None, 0.0, "novel", True),
    "DELETED2": None,
}
REGIONS = {"r1": Region("r1", "冷戦 <b>", 3, True, ("Spies",)), "r2": Region("r2", "Opera", 0)}
MAPS = {
    "main": MapSnapshot(
        Drawing("2027-01-01T09:00:00+00:00", "d1"),
        Stamped(
            SPOTS,
            dict.fromkeys(SPOTS, Stamp(EARLY, LATE)) | {"FLLWED22": Stamp(0, LATE)},
            REGIONS,
            {"r1": Stamp(LATE, LATE), "r2": Stamp(0, EARLY)},
        ),
    ),
    "thesis": MapSnapshot(
        None, Stamped({"PLACED22": Spot(1, 2, 1, 2, True)}, {"PLACED22": Stamp(LATE, LATE)})
    ),
}
DONE = (Step(1, "place", Delta({"PLACED22": RESTING}), Delta({"PLACED22": PLACED})),)
UNDONE = (
    Step(
        2,
        "rename-region",
        Delta(regions={"r2": REGIONS["r2"]}),
        Delta(regions={"r2": Region("r2", "Song", 0, True, ("Opera",))}),
    ),
)
FACTS = [
    Fact("applied", "FLLWED22", "tag:espionage", True, LATE),
    Fact("kept", "FLLWED22", "tag:map/Opera", "r1", LATE),
    Fact(
        "map", "thesis", "", {"name": "Thesis", "kind": "tag", "value": "ch1", "tags": False}, LATE
    ),
    Fact("prefix", "", "", "map/", EARLY),
    Fact("refused", "FLLWED22", "region:main/r2", True, LATE),
    Fact("refused", "PLACED22", "collection:CLLCTN22", None, LATE),
    Fact("rule", "tag:espionage", "", True, EARLY),
    Fact("tag", "isle/Spies", "", "region:main/r1", EARLY),
    Fact("tagger", "", "", {"installation": INSTALLATION, "computer": "", "owner": "4242"}, 7),
    Fact("tagging", "", "", True, EARLY),
]
HOLDS = [("FLLWED22", "tag:espionage"), ("PLACED22", "tag:isle/Spies")]
_TAGGING = {
    "op": "changeTags",
    "key": "PLACED22",
    "add": [{"name": "isle/Spies", "automatic": True}],
    "remove": [],
}
BATCH = BatchRow(
    *(1, "2027-01-01T09:01:00+00:00", "Region tags on 1 paper", 1, None, True),
    [{"operation": _TAGGING, "origin": "generated", "outcome": "done"}],
)
VALUES = {
    "clock": 12,
    "consent": True,
    "generic": {"study": True},
    "installation": {"machine": INSTALLATION, "id": INSTALLATION},
    "lastBatch": 1,
    "settings": {"method": "paper", "group_writes": True, "write_note": False},
}
PAPERS = [
    {
        "key": "PLACED22",
        "title": "Spies",
        "x": 1 / 3,
        "y": -2.5,
        "region": "冷戦 <b>",
        "placed": True,
    },
    {
        "key": "FLLWED22",
        "title": "Moles",
        "x": 0.3,
        "y": -2.4,
        "region": "冷戦 <b>",
        "placed": False,
    },
]
SCENE = {
    "version": 1,
    "keys": ["PLACED22", "FLLWED22"],
    "x": [0.33333, 0.3],
    "y": [-2.5, -2.4],
    "region": [0, 0],
    "status": [1, 3],
    "regions": [
        {
            "id": "r1",
            "name": "冷戦 <b>",
            "colour": 3,
            "size": 2,
            "x": 0.3,
            "y": -2.5,
            "outline": [[0, -2, 1, -2, 0.3, -3]],
        }
    ],
    "labels": [],
    "undo": "place",
    "redo": "rename-region",
    "touched": True,
    "offerRearrange": False,
    "inbox": 1,
}
