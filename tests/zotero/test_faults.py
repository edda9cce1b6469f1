"""The double's faults, at every request of a first `sync` command.

The faults take turns from one request to the next. With ZOTERO_ISLE_EVERY_FAULT set, each is tried
at each request.
"""

import os
from contextlib import closing
from itertools import count

import pytest

from tests.double import FAULTS, Library
from tests.libraries import planted_library
from zotero_isle.errors import IsleError
from zotero_isle.library.zotero_json import read_papers
from zotero_isle.service.command import run
from zotero_isle.service.libraries import Libraries

ITEMS, _ = planted_library(fields=2, each=5)
TURNS = range(len(FAULTS) if os.environ.get("ZOTERO_ISLE_EVERY_FAULT") else 1)


def sync(double):
    with closing(Libraries(double.source)) as libraries:
        synced = run(libraries, "sync", b'{"yes": true}')
        workspace = libraries.get().workspace
        assert workspace.cache.papers == {
            paper.key: paper for paper in read_papers(double.library.items.values())
        }
        assert not workspace.questions()
        return synced


def tags(library):
    return {paper.key: paper.tags for paper in read_papers(library.items.values())}


@pytest.mark.parametrize("mode", ["web", "local10"])
@pytest.mark.parametrize("times", [1, None], ids=["once", "from then on"])
@pytest.mark.parametrize("turn", TURNS)
def test_the_next_sync_makes_up_for_a_fault(serve, tmp_path, monkeypatch, mode, times, turn):
    double, _ = serve(mode)
    double.library = Library(ITEMS)
    sync(double)
    expected, requests = tags(double.library), len(double.requests)
    assert any(expected.values())
    for request in count(1):
        monkeypatch.setenv("ZOTERO_ISLE_HOME", str(tmp_path / str(request)))
        double.library = Library(ITEMS)
        fired = double.faults.fired
        double.faults.at(request, list(FAULTS)[(request + turn) % len(FAULTS)], times=times)
        try:
            sync(double)
        except IsleError as error:
            assert error.code in ("busy", "offline", "zotero-closed", "read-only")
        if double.faults.fired == fired:
            break
        double.faults.clear()
        sync(double)
        assert tags(double.library) == expected
        assert len(double.library.items) - len(expected) == len(double.library.notes()) == 1
        assert sync(double)["planned"] == {"tags": {}, "papers": 0, "note": False}
    assert request == requests + 1
