"""The download, in a process of its own, from a hub on loopback."""

import json
import os
import subprocess
import sys
import threading
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.graph.test_encoder import folder_of
from tests.libraries import planted_library
from zotero_isle.graph.encoder_files import ENGLISH

SCRIPT = """
import json
from zotero_isle.graph.vectors import TextVectors
from zotero_isle.library.paper import Paper
notices = []
source = TextVectors(notify=notices.append)
found = [source.of([Paper("K", title=title)]) for title in ("Secretive", "Secretive plans")]
print(json.dumps([all(each is not None for each in found), notices]))
"""


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.requests.append(f"{self.requestline}\n{self.headers}".lower())
        name = self.path.rpartition("/")[2]
        body = self.server.read(name)
        if body is not None:  # otherwise the connection just drops
            self.send_response(200)
            self.send_header("X-Repo-Commit", ENGLISH.revision)
            self.send_header("ETag", f'"{sha256(body).hexdigest()}"')
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body if self.command == "GET" else b"")

    do_GET = do_HEAD

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tmp_path):
    def run(*arguments):
        settings = {
            "HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}",
            "HF_HUB_CACHE": str(tmp_path / "hub"),
            "HF_HOME": str(tmp_path),
            "HF_TOKEN": "hf_private",
            "NO_PROXY": "127.0.0.1",
            "ZOTERO_ISLE_VECTORS": "",
        }
        command = [sys.executable, *(arguments or ["-c", SCRIPT])]
        return json.loads(subprocess.check_output(command, env=os.environ | settings, timeout=60))

    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.requests, server.run = [], run
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def test_one_announced_download_that_gives_nothing_away(hub):
    folder = folder_of(ENGLISH)
    hub.read = lambda name: (folder / name).read_bytes()
    worked, [notice] = hub.run()
    assert worked
    assert "91 MB" in notice
    sent = "".join(hub.requests)
    assert "model.safetensors" in sent
    assert not any(word in sent for word in ("secretive", "hf_private", "torch/", "agent/"))
    hub.requests.clear()
    assert hub.run() == [True, []]
    assert not hub.requests


def test_a_hub_that_does_not_answer_is_asked_once(hub):
    hub.read = lambda name: None
    worked, [notice] = hub.run()
    assert not worked
    assert "when Hugging Face can be reached" in notice
    assert len(hub.requests) == 1


def test_a_command_maps_the_library_all_the_same(hub, tmp_path, capfd):
    hub.read = lambda name: None
    (library := tmp_path / "library.json").write_text(json.dumps(planted_library(3, 9)[0]))
    exported = hub.run("-m", "zotero_isle", "export", "--file", str(library))
    assert len({(paper["x"], paper["y"]) for paper in exported["papers"]}) == 27
    assert "when Hugging Face can be reached" in capfd.readouterr().err


def test_damaged_files_are_named(hub, tmp_path):
    hub.read = lambda name: b"damaged"
    worked, notices = hub.run()
    assert not worked
    assert f"Delete {tmp_path / 'hub'}" in notices[-1]
