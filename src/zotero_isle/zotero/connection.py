"""Requests through pyzotero, with our own waiting, retrying and errors.

pyzotero's conveniences hide failures, leak parameters from one call into the next, sleep for as
long as a server says and put the key in URLs. So every response is judged here before pyzotero
sees it, and only its thinnest calls are used.
"""

import json
import ssl
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, Self, TypeVar
from urllib.parse import urlsplit

import httpx2
import orjson
from pyzotero import Zotero

from zotero_isle.zotero import errors
from zotero_isle.zotero.source import Source

T = TypeVar("T")

PAUSES = (0.5, 2.0, 5.0)  # seconds before each further attempt
LONGEST_WAIT = 30.0  # if Zotero asks for more, we stop and say so
DIALOG_SECONDS = 300.0
_READ_SECONDS = 60.0


class RefusedError(errors.ZoteroError):
    """An answer that trying again would not change. Callers explain the ones they expect."""

    def __init__(self, status: int) -> None:
        super().__init__(
            f"Zotero refused a request (HTTP {status}): run `zotero-isle doctor`, and report "
            "this if it finds nothing."
        )
        self.status = status


class _TryAgainError(Exception):
    pass


@dataclass(frozen=True)
class Reply:
    headers: Mapping[str, str]
    content: bytes
    links: Mapping[Any, Mapping[str, str]]

    @property
    def version(self) -> int:
        return int(self.headers.get("Last-Modified-Version", 0))

    @property
    def total(self) -> int:
        return int(self.headers.get("Total-Results", 0))

    def json(self, shape: type[T]) -> T:
        try:
            value = orjson.loads(self.content)
        except orjson.JSONDecodeError:
            value = _with_broken_characters(self.content)
        if not isinstance(value, shape):
            raise errors.BusyError("Zotero's answer was garbled: try again.")
        return value


class Connection:
    def __init__(self, source: Source, key: str | None = None) -> None:
        self._web = source.web
        self._quiet_until = 0.0
        self._newest_version = 0
        self.server_id: str | None = None  # when set, another database refuses our requests
        self.local_key: str | None = None
        self.prefix = ""  # of the library's paths, such as /users/0
        self._client = _client_for(source.url)
        self._client.event_hooks = {"response": [self._judge]}
        self._zotero = Zotero("0", "user", key, local=not source.web, client=self._client)
        self._zotero.endpoint = source.url

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._client.close()

    def get(self, path: str, **parameters: str | int) -> Reply:
        # Unlike pyzotero's named calls, this takes any path and keeps no parameters.
        response = self._attempt(lambda: self._zotero._retrieve_data(path, dict(parameters)))
        return Reply(response.headers, response.content, response.links)

    def post(
        self, kind: Literal["items", "collections"], objects: list[dict[str, Any]]
    ) -> dict[str, Any]:
        """Create or patch up to 50 objects. Keys and versions make a second attempt harmless."""
        _, self._zotero.library_type, self._zotero.library_id = self.prefix.split("/")
        create = self._zotero.create_items if kind == "items" else self._zotero.create_collections
        repeatable = all("key" in each for each in objects)
        return self._attempt(lambda: create(objects), pauses=None if repeatable else ())

    def ask_permission(self, name: str) -> dict[str, Any]:
        """Open Zotero's dialog, once, and wait for the user."""
        self._client.timeout = httpx2.Timeout(DIALOG_SECONDS)
        try:
            return self._attempt(lambda: self._zotero.authorize_local(name), pauses=())
        finally:
            self._client.timeout = httpx2.Timeout(_READ_SECONDS)

    def _attempt(self, request: Callable[[], T], pauses: tuple[float, ...] | None = None) -> T:
        # Errors are raised outside the handlers, so that they carry no request and no key.
        for pause in (0.0, *(PAUSES if pauses is None else pauses)):
            self._wait(pause)
            self._zotero.server_id = self.server_id
            self._zotero.local_api_key = self.local_key
            try:
                return request()
            except (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.ProxyError):
                failure = self._unreachable()
                break
            except httpx2.TimeoutException:
                failure = self._busy("does not answer")
                if not self._web:
                    break
            except httpx2.RequestError:
                failure = self._unreachable()
            except (_TryAgainError, ValueError):  # or a body that is not JSON
                failure = self._busy("is busy or out of order")
        raise failure

    def _wait(self, pause: float) -> None:
        asked = self._quiet_until - time.monotonic()
        if asked > LONGEST_WAIT:
            raise errors.BusyError(
                f"{self._peer} asks us to wait: try again in {asked / 60 + 0.5:.0f} min."
            )
        if max(asked, pause) > 0:
            time.sleep(max(asked, pause))

    def _judge(self, response: httpx2.Response) -> None:
        response.read()
        status, headers = response.status_code, response.headers
        # Taken out, or pyzotero would sleep on them by the wall clock.
        for seconds in (headers.pop("Backoff", ""), headers.pop("Retry-After", "")):
            if seconds.isdecimal():
                self._quiet_until = max(self._quiet_until, time.monotonic() + int(seconds))
        if status == 429 or status >= 500:
            raise _TryAgainError
        if status != 200:
            raise self._refusal(status, response.text)
        if "Zotero-API-Version" not in headers:  # a hotel's login page, or another program
            raise self._unreachable()
        if self._web and response.url.path.startswith(f"{self.prefix}/") and self.prefix:
            self._keep_up(headers.get("Last-Modified-Version"))

    def _keep_up(self, version: str | None) -> None:
        """zotero.org reads from replicas. One that lags would show our own writes as undone."""
        if version is not None:
            if int(version) < self._newest_version:
                raise _TryAgainError
            self._newest_version = int(version)

    def _refusal(self, status: int, text: str) -> errors.ZoteroError:
        if status == 403 and "Local API is not enabled" in text:
            return errors.LocalApiOffError()
        if status == 403 and "Invalid key" in text:
            return errors.BadKeyError()
        if status == 412 and "Zotero-Server-ID" in text:
            return errors.OtherDatabaseError()
        return RefusedError(status)

    @property
    def _peer(self) -> str:
        return "zotero.org" if self._web else "Zotero"

    def _busy(self, state: str) -> errors.BusyError:
        return errors.BusyError(f"{self._peer} {state}: try again in a few minutes.")

    def _unreachable(self) -> errors.ZoteroError:
        return errors.OfflineError() if self._web else errors.ZoteroClosedError()


def _client_for(url: str) -> httpx2.Client:
    if urlsplit(url).hostname in ("127.0.0.1", "localhost"):
        # A proxy must not see what is meant for this computer, and no certificates need loading.
        no_authorities = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        return httpx2.Client(timeout=_READ_SECONDS, trust_env=False, verify=no_authorities)
    try:
        return httpx2.Client(timeout=_READ_SECONDS)
    except (ImportError, OSError, ValueError, httpx2.InvalidURL):
        raise errors.OfflineError(
            "The proxy or certificate settings cannot be used: check HTTPS_PROXY and ALL_PROXY, "
            "which must name an HTTP proxy, and SSL_CERT_FILE."
        ) from None


def _with_broken_characters(content: bytes) -> object:
    """Half an emoji is a legal string in Zotero, but not in UTF-8. It becomes a question mark."""
    try:
        return orjson.loads(
            json.dumps(json.loads(content), ensure_ascii=False).encode("utf-8", "replace")
        )
    except ValueError:
        return None
