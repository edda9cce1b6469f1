"""Killing the service in drags, pulls and writes. ZOTERO_ISLE_KILLS sets how often."""

import json
import os
import random
import threading
from contextlib import suppress

import psutil
import pytest

from tests.libraries import field_items
from tests.service.harness import Child, wait_until_ready
from zotero_isle.errors import IsleError

KILLS = int(os.environ.get("ZOTERO_ISLE_KILLS", 2))
PER_LIBRARY = 5  # so that the first write, which creates the note, is often among the victims


class Hand:
    """Drags until the service dies, and knows where each paper may then be."""

    def __init__(self, keys, seed):
        self._keys, self._random = keys, random.Random(seed)
        self._possible = {}

    def drag(self, service):
        key, xy = self._random.choice(self._keys), [self._random.random(), self._random.random()]
        self._possible.setdefault(key, [None]).append(xy)  # unanswered, it may still have landed
        service.call("place", placements={key: xy})
        self._possible[key] = [xy]

    def check(self, service):
        papers = json.loads(service.call("export")["text"])["papers"]
        placed = {paper["key"]: [paper["x"], paper["y"]] for paper in papers if paper["placed"]}
        assert placed.keys() <= self._possible.keys()
        for key, spots in self._possible.items():
            assert placed.get(key) in spots
            self._possible[key] = [placed.get(key)]
        return papers


def until_killed(action):
    with suppress(IsleError):
        while True:
            action()


def aim(double, kill, rng):
    """As a request arrives, between two objects of a write, or at any moment."""
    moment = rng.choice(["request", "object", "any"])
    if moment == "request":
        double.faults.before(rng.randint(1, 25), kill)
    elif moment == "object":
        double.between_objects = lambda _: rng.random() < 0.15 and kill()
    (timer := threading.Timer(rng.uniform(0, 0.5) if moment == "any" else 10, kill)).start()
    return timer


@pytest.mark.parametrize("first", range(0, KILLS, PER_LIBRARY))
def test_a_kill_loses_and_duplicates_nothing(zotero, items, first):
    double, rng = zotero("local10" if first % 2 else "web"), random.Random(first)
    options, hand = ["--web"] * double.web, Hand([item["key"] for item in items], first)
    for number in range(first, min(first + PER_LIBRARY, KILLS)):
        with Child(*options) as service:
            wait_until_ready(service)
            hand.check(service)
            hand.drag(service)
            assert not psutil.Process(service.process.pid).children()  # so it can orphan none
            double.library.add(field_items("genetics", 1, seed=number + 1))
            timer = aim(double, service.process.kill, rng)
            syncing = threading.Thread(
                target=until_killed, args=[lambda: service.call("sync", yes=True)]
            )
            syncing.start()
            until_killed(lambda: hand.drag(service))
            syncing.join()
            timer.cancel()
            double.between_objects = lambda _: None
            assert service.process.wait(10) != 0

    with Child(*options) as service:
        wait_until_ready(service)
        assert not service.call("sync", yes=True)["questions"]
        assert not service.call("sync")["written"]
        papers = hand.check(service)
    assert len(double.library.notes()) == 1
    for paper in papers:
        tags = double.library.tags(paper["key"])
        assert len(set(tags)) == len(tags) <= 2
        if paper["placed"] and paper["region"]:
            assert f"isle/{paper['region']}" in tags
