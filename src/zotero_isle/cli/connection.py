"""A command's way to its library: through the service that has it open, or in this process."""

import json
import time
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from zotero_isle.cli import console
from zotero_isle.errors import IsleError
from zotero_isle.service.client import Client, running_service
from zotero_isle.store.errors import LibraryInUse
from zotero_isle.store.paths import Paths, home
from zotero_isle.zotero.groups import resolve
from zotero_isle.zotero.source import Source

if TYPE_CHECKING:
    from zotero_isle.service.libraries import Libraries

NO_PULL_FIRST = ("sync", "clean", "set-settings")
NO_MAP_NEEDED = ("history", "undo-batch", "computers", "take-over", "retire")
OUT_OF_REACH = ("zotero-closed", "local-api-off", "offline", "busy")
PATIENCE_SECONDS = 20  # with another command that has the library
PAUSE_SECONDS = 0.2


class Connection:
    """Nothing is opened or contacted until it is needed."""

    def __init__(self, asked: Source, method: str | None, subcommand: str | None = None) -> None:
        self.asked, self.method, self.subcommand = asked, method, subcommand
        self._libraries: Libraries | None = None
        self._connected = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._libraries:
            self._libraries.close()
        self._libraries = None
        self.__dict__.pop("service", None)

    @cached_property
    def source(self) -> Source:
        return resolve(self.asked, home())

    @cached_property
    def service(self) -> Client | None:
        return running_service(Paths.of(self.source.folder_name).data, self.source.library)

    def call(self, command: str, /, **body: Any) -> dict[str, Any]:
        """Run one of the service's commands on the library as it is now."""
        if first := not self._connected:
            self._connect()
        with console.showing_progress(lambda: self._send("status", {})):
            if first and self._libraries and command not in NO_PULL_FIRST:
                self._catch_up(self._libraries, draw=command not in NO_MAP_NEEDED)
            return self._send(command, body)

    def check_method(self) -> None:
        """A running service has one method for all its clients."""
        running = self.method and self.service and self.service.call("status")["method"]
        if running and running != self.method:
            raise IsleError(
                f"The running service uses --method {running}: stop it, or switch it with "
                f"`zotero-isle settings --method {self.method}`."
            )

    def _connect(self) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (self.service or self._libraries):
            from zotero_isle.service.libraries import Libraries

            self._libraries = Libraries(self.source, self.method)
            try:
                self._libraries.get().open()
            except LibraryInUse:
                self.close()
                if time.monotonic() > deadline:
                    raise
                time.sleep(PAUSE_SECONDS)
        self._connected = True
        self.check_method()

    def _catch_up(self, libraries: "Libraries", draw: bool) -> None:
        library = libraries.get()
        try:
            library.pulling.pull(draw=draw)
        except IsleError as error:
            if error.code not in OUT_OF_REACH or not library.status.ready:
                raise
            console.warn("Zotero cannot be reached, so this is the library as it was last read.")

    def _send(self, command: str, body: dict[str, Any]) -> dict[str, Any]:
        if self._libraries:
            from zotero_isle.service.command import run

            return run(self._libraries, command, json.dumps(body).encode())
        assert self.service
        while True:
            try:
                return self.service.call(command, **body)
            except IsleError as error:
                if error.code != "not-ready":
                    raise
            time.sleep(PAUSE_SECONDS)
