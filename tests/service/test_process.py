"""The service as a process."""

import itertools
import json
import os
import socket
import subprocess
from contextlib import suppress

from tests.libraries import field_items
from tests.service.harness import PROGRAM, Child, eventually, wait_until_ready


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


def test_a_second_zotero_is_not_given_the_service_of_the_first(zotero):
    zotero()
    with Child() as first:
        wait_until_ready(first)
        zotero()
        second = subprocess.run([*PROGRAM, "serve", "--child"], input=b"", capture_output=True)
        assert "Another Zotero" in json.loads(second.stdout)["error"]["message"]


def test_with_no_arguments_and_no_zotero_it_shows_the_sample(zotero):
    zotero().stop()
    env = os.environ | {"BROWSER": "true"}
    with subprocess.Popen(PROGRAM, stderr=subprocess.PIPE, text=True, env=env) as process:
        try:
            told = list(itertools.takewhile(lambda line: "Ctrl+C" not in line, process.stderr))
        finally:
            process.terminate()
    assert "sample" in told[1] and "/map/index.html#token=" in told[2]


def test_watching_tags_an_import_and_stops_quietly(zotero):
    double = zotero("web")
    command = [*PROGRAM, "sync", "--web", "--yes", "--watch"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert "Watching" in process.stderr.readline()
            (key,) = double.library.add(field_items("genetics", 1, seed=5))
            eventually(lambda: double.library.tags(key))
        finally:
            process.terminate()
        assert "Traceback" not in process.stderr.read()


def test_serving_a_library_that_cannot_be_read_fails_in_one_sentence(tmp_path):
    (path := tmp_path / "library.ris").write_text("TY  - JOUR\n")
    ran = run("serve", "--no-browser", "--file", path)
    assert (ran.returncode, len(ran.stderr.splitlines())) == (1, 1)
    assert "BibTeX" in ran.stderr
