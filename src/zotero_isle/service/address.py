"""Where a running service listens, noted in the folder of each library that it owns."""

import json
import os
import secrets
import socket
import tempfile
import time
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

FILE_NAME = "service.json"
RETRIES, RETRY_SECONDS = 40, 0.05


class Address(NamedTuple):
    url: str
    token: str
    version: str

    def page(self, library: str | None = None) -> str:
        """The map in a browser. A fragment is never sent, so the token reaches no log."""
        place = f"&library={library}" if library else ""
        return f"{self.url}/map/index.html#token={self.token}{place}"

    def publish(self, folder: Path) -> None:
        # Only its owner can read a temporary file, and a reader never sees half of it.
        descriptor, draft = tempfile.mkstemp(dir=folder, prefix=FILE_NAME)
        with os.fdopen(descriptor, "w", encoding="ascii") as file:
            json.dump(self._asdict(), file)
        _replace(Path(draft), folder / FILE_NAME)

    def withdraw(self, folder: Path) -> None:
        if published(folder) == self:
            with suppress(OSError):
                (folder / FILE_NAME).unlink()


def _replace(draft: Path, target: Path) -> None:
    """Windows refuses while another process is reading the target, which takes a moment."""
    try:
        for _ in range(RETRIES):
            with suppress(PermissionError):
                draft.replace(target)
                return
            time.sleep(RETRY_SECONDS)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def listen() -> tuple[socket.socket, Address]:
    """A free port on the loopback interface, and a new token for it."""
    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each answer waits 40 ms
    url = f"http://127.0.0.1:{listener.getsockname()[1]}"
    return listener, Address(url, secrets.token_urlsafe(32), version("zotero-isle"))


def published(folder: Path) -> Address | None:
    """The service that last owned this folder. One that was killed is still noted here."""
    try:
        fields = json.loads((folder / FILE_NAME).read_bytes())
        return Address(*(str(fields[name]) for name in Address._fields))
    except (OSError, ValueError, TypeError, KeyError):
        return None
