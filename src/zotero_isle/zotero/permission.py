"""Sending a write, with the user's permission where the desktop wants one."""

from typing import Any, Literal

from zotero_isle.zotero import keys
from zotero_isle.zotero.connection import RefusedError
from zotero_isle.zotero.errors import KEYS_PAGE, BusyError, ReadOnlyError
from zotero_isle.zotero.remote import Remote

APP_NAME = "zotero-isle"
_ALWAYS = "sync again, and choose Always Allow in Zotero's dialog."


class Permission:
    def __init__(self, remote: Remote) -> None:
        self._remote = remote
        self._single_use = False

    def post(
        self, kind: Literal["items", "collections"], objects: list[dict[str, Any]]
    ) -> dict[str, Any] | None:
        """Zotero's report; None if the user had to be asked first, and nothing was sent."""
        remote, connection = self._remote, self._remote.connection
        if not remote.source.web and not connection.local_key:
            connection.local_key = keys.local_key(remote.info.identity)
        try:
            return connection.post(kind, objects)
        except RefusedError as refusal:
            if refusal.status == 403:
                step = f"check the key at {KEYS_PAGE}" if remote.source.web else "ask its admins"
                raise ReadOnlyError(f"This library may not be changed: {step}.") from None
            if refusal.status != 401 or remote.source.web:
                raise
        self._ask()
        return None

    def _ask(self) -> None:
        if self._single_use:  # or there would be a dialog for every paper
            self._single_use = False
            raise ReadOnlyError(f"Zotero allowed only one change: {_ALWAYS}")
        connection = self._remote.connection
        try:
            answer = connection.ask_permission(APP_NAME)
        except (RefusedError, BusyError):
            raise ReadOnlyError(f"Zotero did not get your permission to write: {_ALWAYS}") from None
        connection.local_key = answer["key"]
        self._single_use = not answer.get("remember")
        if not self._single_use:
            keys.keep_local_key(self._remote.info.identity, answer["key"])
