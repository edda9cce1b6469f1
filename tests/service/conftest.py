import json
import threading

import pytest

from tests.libraries import planted_library
from tests.service.harness import wait_until_ready
from zotero_isle.service import learning, pulling, writing
from zotero_isle.service.address import listen
from zotero_isle.service.client import Client
from zotero_isle.service.libraries import Libraries
from zotero_isle.service.server import Server
from zotero_isle.zotero.source import Source

COLLECTIONS = [{"key": "THESIS22", "name": "Thesis"}]


@pytest.fixture
def collections():
    return COLLECTIONS


@pytest.fixture
def items():
    items = planted_library(4, 9)[0]
    for item in items[:8]:
        item["collections"] = ["THESIS22"]
    return items


@pytest.fixture
def file(tmp_path, items):
    path = tmp_path / "library.json"
    path.write_text(json.dumps({"items": items, "collections": COLLECTIONS}))
    return path


@pytest.fixture
def serve(monkeypatch, zotero):
    """Runs a service on a thread of this process, with short pauses."""
    monkeypatch.setattr(writing, "PAUSE_SECONDS", 0.05)
    monkeypatch.setattr(learning, "PAUSE_SECONDS", 0.05)
    monkeypatch.setattr(pulling, "POLL_SECONDS", 0.05)
    monkeypatch.setattr(pulling, "BATCH_SECONDS", 0.2)
    running = []

    def start(source, *, for_addon=False, ready=True):
        listener, address = listen()
        libraries = Libraries(source, None, address, for_addon)
        server = Server(libraries, address)
        thread = threading.Thread(target=server.serve_on, args=[listener])
        running.append((server, thread, libraries))
        thread.start()
        client = Client(address)
        client.library = libraries.get()
        if ready:
            wait_until_ready(client)
        return client

    yield start
    for server, thread, libraries in running:
        server.stop()
        thread.join()
        with libraries.get().talking:
            libraries.close()


@pytest.fixture
def service(serve, file):
    return serve(Source(file=file))
