"""The service as a process. ZOTERO_ISLE_KILLS sets how often it is killed."""

import itertools
import json
import os
import random
import socket
import subprocess
import threading
from collections import Counter
from contextlib import suppress

from tests.libraries import field_items
from tests.service.harness import PROGRAM, Child, eventually, wait_until_ready
from zotero_isle.errors import IsleError

KILLS = int(os.environ.get("ZOTERO_ISLE_KILLS", 2))


def run(*arguments, env=None):
    env = os.environ | (env or {})
    return subprocess.run([*PROGRAM, *map(str, arguments)], capture_output=True, text=True, env=env)


def test_others_go_through_the_service_which_ends_with_its_input(zotero, items):
    with socket.create_server(("127.0.0.1", 0)) as proxy:
        url = f"http://127.0.0.1:{proxy.getsockname()[1]}"
        env = dict.fromkeys(["HTTP_PROXY", "http_proxy", "ALL_PROXY"], url)
        env |= {"NO_PROXY": "", "no_proxy": ""}
        zotero()
        with Child(env=env) as first:
            wait_until_ready(first)
            assert run("place", items[0]["key"], 3, 4, env=env).returncode == 0
            assert first.call("paper", key=items[0]["key"])["x"] == 3
            assert "settings --method" in run("rearrange", "--method", "paper").stderr
            with Child() as second:
                assert second.address == first.address
            assert (second.process.returncode, first.is_alive()) == (0, True)
        assert first.process.returncode == 0
        proxy.setblocking(False)
        with suppress(BlockingIOError):
            assert not proxy.accept()


def test_with_no_arguments_and_no_zotero_it_shows_the_sample(zotero):
    zotero().stop()
    env = os.environ | {"BROWSER": "true"}
    with subprocess.Popen(PROGRAM, stderr=subprocess.PIPE, text=True, env=env) as process:
        try:
            told = list(itertools.takewhile(lambda line: "Ctrl+C" not in line, process.stderr))
        finally:
            process.terminate()
    assert "sample" in told[1] and "/map/index.html#token=" in told[2]


def test_serving_a_library_that_cannot_be_read_fails_in_one_sentence(tmp_path):
    (path := tmp_path / "library.ris").write_text("TY  - JOUR\n")
    ran = run("serve", "--no-browser", "--file", path)
    assert (ran.returncode, len(ran.stderr.splitlines())) == (1, 1)
    assert "BibTeX" in ran.stderr


def test_a_kill_at_any_moment_loses_and_duplicates_nothing(zotero, items):
    double, rng = zotero("web"), random.Random(0)
    keys, allowed = [item["key"] for item in items], {}

    def check(papers):
        found = {each["key"]: [each["x"], each["y"]] for each in papers if each["placed"]}
        for key, spots in allowed.items():
            assert found.get(key) in spots
            allowed[key] = [found.get(key)]

    def drag(service, seed):
        hand = random.Random(seed)
        with suppress(IsleError):
            while True:
                key, xy = hand.choice(keys), [hand.random(), hand.random()]
                allowed.setdefault(key, [None]).append(xy)  # unanswered, it may have landed
                service.call("place", placements={key: xy})
                allowed[key] = [xy]

    def sync(service):
        with suppress(IsleError):
            while True:
                service.call("sync", yes=True)

    for kill in range(KILLS):
        with Child("--web") as service:
            wait_until_ready(service)
            check(json.loads(service.call("export")["text"])["papers"])
            double.library.add(field_items("genetics", 1, seed=kill + 1))
            if kill % 2:  # as Zotero receives a request, or between two objects of a write
                double.faults.before(rng.randint(1, 12), service.process.kill)
                double.between_objects = lambda _: rng.random() < 0.05 and service.process.kill()
            else:
                threading.Timer(rng.uniform(0, 0.5), service.process.kill).start()
            (syncing := threading.Thread(target=sync, args=[service])).start()
            drag(service, kill)
            syncing.join()
            eventually(lambda: service.process.poll() is not None)
            double.between_objects = lambda _: None

    assert run("sync", "--web", "--yes").returncode == 0
    papers = json.loads(run("export", "--web").stdout)["papers"]
    check(papers)
    assert len(double.library.notes()) == 1
    for paper in papers:
        tags = double.library.tags(paper["key"])
        assert len(tags) <= 2 and max(Counter(tags).values(), default=1) == 1
        assert not paper["placed"] or not paper["region"] or f"isle/{paper['region']}" in tags
