"""From the add-on's reports to the item pane, the map and the command line."""

import subprocess

import pytest

from tests.double import ZoteroDouble
from tests.libraries import planted_library
from tests.service.harness import PROGRAM, Child, wait_until_ready
from zotero_isle.errors import IsleError
from zotero_isle.library.zotero_json import read_paper
from zotero_isle.store.paths import Paths
from zotero_isle.sync.workspace import Workspace

START = 1_700_000_123


def test_the_whole_journey(monkeypatch):
    items, fields = planted_library(2, 8)
    one, other = (keys[0] for keys in fields.values())
    with ZoteroDouble("web", items) as double:
        double.install(monkeypatch)
        (note,) = double.library.add([{"itemType": "note", "note": "<p>My draft</p>"}])
        views = [
            {"key": key, "start": START + 200 * n, "seconds": 190, "edited": key == note}
            for n, key in enumerate([one, other, note] * 3)
        ]
        with Child("--web") as service:
            wait_until_ready(service)
            service.call("record-use", views=views)
            assert service.call("usage-settings", on=True) == {"on": True, "tasks": 0}
            before = service.call("scene")
            service.call("record-use", views=views)
            service.call("new-task")
            links = service.call("used-with", key=one)["links"]
            assert {(link["key"], link["kind"], link["note"]) for link in links} == {
                (other, "common", False),
                (note, "informed", True),
            }
            (drawn,) = service.call("used-together")["links"]
            assert {drawn["key"], drawn["other"]} == {one, other}
            assert service.call("scene")["x"] == before["x"]

            service.call("judge-link", key=one, other=note, linked=False)
            service.call("relate", key=one, other=other)
            assert read_paper(double.library.item(other)).related == (one,)
            (related,) = service.call("used-together")["links"]
            assert (drawn["related"], related["related"]) == (False, True)
            printed = subprocess.check_output([*PROGRAM, "used-with", one, "--web"], text=True)
            assert printed.split()[0] == other
            assert printed.splitlines()[1:] == ["    confirmed, served the same task"]
            with pytest.raises(IsleError, match="No paper"):
                service.call("used-with", key="ZZZZZZZZ")

        with Workspace(double.source) as workspace:
            relations = workspace.atlas().relations
            assert "usage" in dict(relations.shared(relations.row[one], relations.row[other]))
            assert str(START) not in workspace.export()

        sidecar = Paths.of(double.source.folder_name).sidecar
        assert str(START).encode() in sidecar.read_bytes()
        with Child("--web") as service:
            wait_until_ready(service)
            service.call("forget-use")
            assert service.call("used-with", key=one) == {"on": True, "links": []}
        assert str(START).encode() not in sidecar.read_bytes()
