"""Through a running service, on a double of zotero.org, and through the command line."""

import os
import subprocess
from types import SimpleNamespace

import pytest

from tests.double import ZoteroDouble
from tests.libraries import planted_library
from tests.service.harness import PROGRAM, Child, wait_until_ready
from tests.topics.shelves import between
from zotero_isle.errors import IsleError

ITEMS, KEYS = planted_library(3, 24)
ITEMS += [
    {"key": f"BETWEEN{n}", "itemType": "book", "title": p.title, "abstractNote": p.abstract}
    for n, p in enumerate(between("espionage", "genetics"), start=2)
]


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    with ZoteroDouble("web", ITEMS) as double:
        home = {"ZOTERO_ISLE_HOME": str(tmp_path_factory.mktemp("home"))}
        env = double.environment | home | {"ZOTERO_ISLE_VECTORS": "off"}
        with Child("--web", env=env) as service:
            wait_until_ready(service)
            yield SimpleNamespace(call=service.call, library=double.library, env=env)


def run(world, *arguments):
    command = [*PROGRAM, *arguments, "--web"]
    return subprocess.run(command, env=os.environ | world.env, capture_output=True, text=True)


def test_the_tree_and_a_topic_are_printed(world):
    topics = world.call("topics")["topics"]
    assert sum(topic["size"] for topic in topics) == len(ITEMS)
    lines = [f"{topic['name']} ({topic['size']})" for topic in topics]
    assert run(world, "topics", "--depth", "1").stdout.splitlines() == lines
    listing = run(world, "topics", topics[-1]["name"].upper()).stdout
    assert all(key in listing for key in world.call("topic", name=topics[-1]["name"])["keys"])
    assert "BETWEEN" in run(world, "topics", "--straddling").stdout


def test_a_bridge_is_printed_with_its_sentences(world):
    printed = run(world, "bridge", "spies", KEYS["genetics"][0]).stdout
    step = world.call("bridge", source="spies", target=KEYS["genetics"][0])["steps"][0]
    assert f"1. {step['name']}" in printed
    assert f"“{step['papers'][0]['abstract'][1]}”" in printed
    assert "No real connection" in run(world, "bridge", "spies", "vowels").stdout


def test_an_unknown_end_is_one_sentence_and_a_failure(world):
    result = run(world, "bridge", "spies", "zebras")
    assert result.returncode
    assert "matches “zebras”" in result.stderr
    assert "Traceback" not in result.stderr


def test_a_bridge_is_saved_as_a_note_or_a_collection(world):
    ends = {"source": "spies", "target": {"name": "<Genes>", "keys": KEYS["genetics"]}}
    first = world.call("bridge", **ends)["steps"][0]["papers"][0]["key"]
    world.call("save-bridge", kind="note", **ends)
    assert " → &lt;Genes&gt;</h1>" in str(world.library.notes())
    world.call("save-bridge", kind="collection", name="Reading", **ends)
    assert len(world.library.item(first)["collections"]) == 1
    with pytest.raises(IsleError, match="no bridge to save"):
        world.call("save-bridge", kind="note", source="spies", target="vowels")


def test_the_inbox_is_ranked_by_what_was_placed_or_read(world):
    inbox = [keys[0] for keys in KEYS.values()]
    world.call("usage-settings", on=True)
    views = [{"key": KEYS["phonology"][1], "start": 1.7e9, "seconds": 600, "edited": False}]
    world.call("record-use", views=views)
    assert world.call("rank-inbox", keys=inbox)["keys"][0] == KEYS["phonology"][0]
    world.call("forget-use")
    paper = world.call("paper", key=KEYS["genetics"][1])
    world.call("place", placements={paper["key"]: [paper["x"], paper["y"]]})
    assert world.call("rank-inbox", keys=inbox)["keys"][0] == KEYS["genetics"][0]


def test_a_marked_term_leaves_names_and_concepts_for_good():
    def names(service):
        regions, topics = service.call("scene")["regions"], service.call("topics")["topics"]
        concepts = [service.call("concepts", key=key)["known"] for key in KEYS["phonology"]]
        return str([[each["name"] for each in (*regions, *topics)], concepts]).lower()

    with ZoteroDouble("web", ITEMS) as double:
        with Child("--web", env=double.environment) as service:
            wait_until_ready(service)
            name = service.call("paper", key=KEYS["phonology"][0])["region"]["name"]
            term = name.split()[0].lower()
            service.call("mark-term", term=term, generic=True)
            assert term not in names(service)
        with Child("--web", env=double.environment) as service:
            wait_until_ready(service)
            assert service.call("generic-terms")["marked"] == [term]
            assert term not in names(service)
