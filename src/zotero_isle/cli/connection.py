"""A command's way to its library: through the service that has it open, or in this process."""

import time
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import orjson

from zotero_isle.cli import console
from zotero_isle.errors import IsleError
from zotero_isle.service.client import Client, running_service
from zotero_isle.store.paths import Paths, home
from zotero_isle.zotero.groups import resolve
from zotero_isle.zotero.source import Source

if TYPE_CHECKING:
    from zotero_isle.service.libraries import Libraries

NO_PULL_FIRST = ("sync", "clean", "set-settings")
OUT_OF_REACH = ("zotero-closed", "local-api-off", "offline", "busy")


class Connection:
    """Nothing is opened or contacted until it is needed."""

    def __init__(self, asked: Source, method: str | None, subcommand: str | None = None) -> None:
        self.asked, self.method, self.subcommand = asked, method, subcommand
        self._libraries: Libraries | None = None
        self._opened = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._libraries:
            self._libraries.close()

    @cached_property
    def source(self) -> Source:
        return resolve(self.asked, home())

    @cached_property
    def service(self) -> Client | None:
        return running_service(Paths.of(self.source.folder_name).data, self.source.library)

    def call(self, command: str, /, **body: Any) -> dict[str, Any]:
        """Run one of the service's commands on the library as it is now."""
        send = self._send_to_service if self.service else self._run_here
        first, self._opened = not self._opened, True
        if first and not self.service:
            from zotero_isle.service.libraries import Libraries

            self._libraries = Libraries(self.source, self.method)
        with console.showing_progress(lambda: send("status", {})):
            if first:
                self.check_method()
            if first and self._libraries and command not in NO_PULL_FIRST:
                self._catch_up(self._libraries)
            return send(command, body)

    def check_method(self) -> None:
        """A running service has one method for all its clients."""
        if self.method and self.service:
            running = self.service.call("status")["method"]
            if running not in (None, self.method):
                raise IsleError(
                    f"The running service uses --method {running}: stop it, or switch it with "
                    f"`zotero-isle settings --method {self.method}`."
                )

    def _catch_up(self, libraries: "Libraries") -> None:
        library = libraries.get()
        try:
            library.pulling.pull()
        except IsleError as error:
            if error.code not in OUT_OF_REACH or not library.status.ready:
                raise
            console.warn("Zotero cannot be reached, so this is the library as it was last read.")

    def _run_here(self, command: str, body: dict[str, Any]) -> dict[str, Any]:
        from zotero_isle.service.command import run

        assert self._libraries
        return run(self._libraries, command, orjson.dumps(body))

    def _send_to_service(self, command: str, body: dict[str, Any]) -> dict[str, Any]:
        assert self.service
        while True:
            try:
                return self.service.call(command, **body)
            except IsleError as error:
                if error.code != "not-ready":
                    raise
            time.sleep(0.2)
