"""Commands sent to a service that is already running."""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from zotero_isle.errors import IsleError
from zotero_isle.service.address import Address, published
from zotero_isle.service.errors import error_with

CONNECT_SECONDS = 5


class Client:
    def __init__(self, address: Address, library: str | None = None) -> None:
        import requests  # not needed by a `status` that finds no service

        self.address = address
        self._library = library
        self._session = requests.Session()
        self._session.trust_env = False  # no proxy may see the token or the library
        self._session.headers["Authorization"] = f"Bearer {address.token}"

    def call(self, command: str, /, **body: Any) -> dict[str, Any]:
        return self._post(command, body, None)

    def is_alive(self) -> bool:
        try:
            return "phase" in self._post("status", {}, CONNECT_SECONDS)
        except IsleError:
            return False

    def events(self, writer: bool = False) -> Iterator[dict[str, Any]]:
        """Until the service ends."""
        url = f"{self.address.url}/api/events?writer={int(writer)}"
        with (
            suppress(OSError),
            self._session.get(url, stream=True, timeout=(CONNECT_SECONDS, None)) as response,
        ):
            for line in response.iter_lines(chunk_size=2**20):
                if line.startswith(b"data:"):
                    yield json.loads(line.removeprefix(b"data:"))

    def _post(self, command: str, body: dict[str, Any], seconds: float | None) -> dict[str, Any]:
        try:
            response = self._session.post(
                f"{self.address.url}/api/{command}",
                data=json.dumps({"library": self._library} | body),
                timeout=(CONNECT_SECONDS, seconds),
                allow_redirects=False,
            )
            answer: dict[str, Any] = json.loads(response.content)
            if not response.ok:
                raise error_with(answer["error"]["code"], answer["error"]["message"])
        except (OSError, ValueError, KeyError, TypeError):  # requests' errors are OSErrors
            message = "The running service stopped answering: run the command again."
            raise error_with("service-gone", message) from None
        return answer


def running_service(folder: Path, library: str) -> Client | None:
    """The service that owns the library in this folder, if there is one."""
    address = published(folder)
    client = address and Client(address, library)
    return client if client and client.is_alive() else None
