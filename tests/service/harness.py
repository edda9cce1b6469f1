"""The service as its clients meet it: a process of its own, and an add-on that writes for it."""

import json
import os
import subprocess
import sys
import threading
import time
from contextlib import suppress

from tests.double import ZoteroDouble
from zotero_isle.errors import IsleError
from zotero_isle.service.address import Address
from zotero_isle.service.client import Client
from zotero_isle.zotero.operations import from_json
from zotero_isle.zotero.remote import Remote
from zotero_isle.zotero.writer import ApiWriter

PROGRAM = [sys.executable, "-m", "zotero_isle"]


def eventually(condition, seconds=40):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return value


def wait_until_ready(client, seconds=40):
    eventually(lambda: client.call("status")["phase"] in ("ready", "error"), seconds)
    assert client.call("status")["phase"] == "ready", client.call("status")["error"]


class Child(Client):
    """`zotero-isle serve --child`, as the add-on starts it."""

    def __init__(self, *options, env=None):
        self.process = subprocess.Popen(
            [*PROGRAM, "serve", "--child", *map(str, options)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | (env or {}),
        )
        super().__init__(Address(**json.loads(self.process.stdout.readline())))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.stdin.close()
        try:
            self.process.wait(20)
        finally:
            self.process.kill()
            self.process.stdout.close()


class Listener:
    """Collects a service's events until the service ends."""

    writer = False

    def __init__(self, address):
        self.client, self.events = Client(address), []
        threading.Thread(target=self._listen, daemon=True).start()
        eventually(lambda: self.events)

    def of(self, kind):
        return [event for event in self.events if event["type"] == kind]

    def _listen(self):
        with suppress(IsleError):
            for event in Client(self.client.address).events(self.writer):
                self.events.append(event)
                self._heard(event)

    def _heard(self, event):
        pass


class StandInAddon(Listener):
    """Applies the service's writes to a double's library, by a door of its own."""

    writer = True

    def __init__(self, address, library):
        self._library = library
        super().__init__(address)

    def _listen(self):
        with ZoteroDouble("web", library=self._library) as door, Remote(door.source) as remote:
            os.environ.update(door.environment)  # patch.dict would empty it under other threads
            remote.bind(remote.describe())
            for name in door.environment:
                del os.environ[name]
            self._remote, self._writer = remote, ApiWriter(remote)
            super()._listen()

    def write(self, operations):
        return self._writer.apply(list(map(from_json, operations)))

    def _heard(self, event):
        if event["type"] == "list":
            versions = json.dumps(self._remote.item_versions())
            self.client.call("listed", batch=event["batch"], versions=versions)
        elif event["type"] == "write":
            outcomes = self.write(event["operations"])
            self.client.call("written", batch=event["batch"], outcomes=outcomes)
