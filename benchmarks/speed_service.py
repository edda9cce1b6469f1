"""Our side of `speed.py`: the service, driven over HTTP as the page drives it."""

import json
import os
import random
import tempfile
import time
from pathlib import Path
from unittest import mock

import numpy as np

from benchmarks.speed_peers import timed
from tests.service.harness import Child, eventually
from zotero_isle.graph.vectors import TextVectors
from zotero_isle.store.vectors import VectorStore
from zotero_isle.sync.workspace import Workspace
from zotero_isle.zotero.source import Source

HOUR = 3600


def write_library(folder, items, collections=()):
    path = Path(folder) / "library.json"
    path.write_text(json.dumps({"items": items, "collections": collections}), encoding="utf-8")
    return path


def wait_for_status(service, condition):
    def holds():
        time.sleep(0.04)
        status = service.call("status")
        assert not status["error"], status["error"]
        return condition(status)

    eventually(holds, HOUR)


def wait_until_idle(service):
    wait_for_status(service, lambda status: status["phase"] == "ready" and not status["busy"])


class Hand:
    """Drags papers that were picked at random to near a region that was picked at random."""

    def __init__(self, service, seed=0):
        self._service, self._random = service, random.Random(seed)
        scene = service.call("scene")
        self._keys = self._random.sample(scene["keys"], len(scene["keys"]))
        self._targets = [(region["x"], region["y"]) for region in scene["regions"]]
        self._spots = dict(
            zip(scene["keys"], zip(scene["x"], scene["y"], strict=True), strict=True)
        )
        self.placed = 0

    def place_up_to(self, count):
        """Half are confirmed where they are, as by a lasso, and half are moved."""
        keys = self._keys[self.placed : min(count, len(self._keys) // 2)]
        spots = [self._spots[key] if n % 2 else self._somewhere() for n, key in enumerate(keys)]
        self._service.call("place", placements=dict(zip(keys, spots, strict=True)))
        self.placed += len(keys)

    def drag(self):
        placements = {self._keys[self.placed % len(self._keys)]: self._somewhere()}
        self.placed += 1
        return timed(lambda: self._service.call("place", placements=placements))[0]

    def drags(self, count):
        """The 95th percentile."""
        return float(np.percentile([self.drag() for _ in range(count)], 95))

    def _somewhere(self):
        return [self._random.gauss(centre, 0.01) for centre in self._random.choice(self._targets)]


def session(items, collections=(), lasso=0):
    """Seconds for each step of a first session with an empty cache, and its peak memory."""
    with tempfile.TemporaryDirectory() as home:
        path, env = write_library(home, items[:-5], collections), {"ZOTERO_ISLE_HOME": home}
        start = time.perf_counter()
        with Child("--file", path, env=env) as service:
            wait_for_status(service, lambda status: status["phase"] == "ready")
            service.call("scene")
            times = {"first": time.perf_counter() - start}
            if os.environ.get("ZOTERO_ISLE_VECTORS") != "off":
                wait_for_status(service, lambda status: status["hasVectors"])
                service.call("scene")
                times["finished"] = time.perf_counter() - start
            wait_until_idle(service)
            hand = Hand(service)
            hand.place_up_to(300)
            wait_until_idle(service)
            times["drag"] = hand.drags(40)
            times["ask"] = float(np.median([_ask(service, hand) for _ in range(5)]))
            times["export"] = timed(lambda: service.call("export"))[0]
            if lasso:
                hand.place_up_to(lasso)
                times["crowded drag"] = hand.drags(20)
            times["memory"] = _peak_bytes(service.process.pid)
        start = time.perf_counter()
        with Child("--file", path, env=env) as service:
            wait_for_status(service, lambda status: status["phase"] == "ready")
            service.call("scene")
            times["reopen"] = time.perf_counter() - start
        times["import"] = _imports(Path(home), path, items[-5:])
    return times


def _ask(service, hand):
    hand.drag()  # so that no answer is ready from the last time
    return timed(lambda: service.call("ask"))[0]


def _imports(home, path, arrivals):
    """From a new record to its place on disk. Like the peer's, this leaves out fetching it."""
    with (
        mock.patch.dict(os.environ, ZOTERO_ISLE_HOME=str(home)),
        Workspace(Source(file=path)) as ws,
    ):
        atlas = ws.atlas()
        atlas.take(atlas.prepare(TextVectors(VectorStore(ws.paths.cache)), redraw=False)())

        def admit(item):
            atlas.update([item])
            ws.save("main")

        return float(np.median([timed(lambda item=item: admit(item))[0] for item in arrivals]))


def _peak_bytes(pid):
    """Not from getrusage, which would count this process's memory as its child's."""
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024
