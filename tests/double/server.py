"""The double's HTTP server, and its switches."""

import json
import secrets
import socket
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from tests.double import api
from tests.double.faults import Faults
from tests.double.library import Library
from tests.double.messages import Request
from zotero_isle.zotero.source import Source

MODES = ("web", "local10", "local9")


class ZoteroDouble:
    def __init__(self, mode="web", items=(), collections=(), *, library=None):
        self.mode, self.web = mode, mode == "web"
        self.library = library or Library(items, collections)
        self.groups = {}
        self.faults = Faults()
        self.requests = []  # every Request so far
        self.written = []  # the key of every object that a request changed
        self.between_objects = lambda index: None  # called before each object of a batch
        self.tokens = set()

        self.key = "SecretKeyOfTheDouble2345"
        self.access = {"library": True, "notes": True, "write": True}
        self.group_access = {"all": {"library": True, "write": True}}

        self.local_api = True
        self.logged_in = True
        self.server_id = secrets.token_hex(6)
        self.dialog = "always"  # the user's answer when asked to allow writes; or "once", "deny"
        self.dialogs = 0
        self.local_keys = {}

        self._port, self._server = 0, None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    @property
    def url(self):
        return f"http://127.0.0.1:{self._port}{'' if self.web else '/api'}"

    @property
    def source(self):
        return Source(web=self.web)

    @property
    def environment(self):
        """For a child process."""
        if self.web:
            return {"ZOTERO_ISLE_WEB_URL": self.url, "ZOTERO_API_KEY": self.key}
        return {"ZOTERO_ISLE_LOCAL_URL": self.url}

    def install(self, monkeypatch):
        """Point this process at the double, and let it retry without pausing."""
        for name, value in self.environment.items():
            monkeypatch.setenv(name, value)
        monkeypatch.setattr("zotero_isle.zotero.connection.PAUSES", (0, 0, 0))
        return self

    def add_group(self, number, name, items=(), collections=()):
        self.groups[number] = Library(items, collections, name=name, group=number)
        return self.groups[number]

    def swap_database(self, items=(), collections=()):
        """Another Zotero profile now answers at the same address."""
        self.library = Library(items, collections)
        self.server_id = secrets.token_hex(6)

    def start(self):
        """After `stop`, on the same port."""
        self._server = _Server(("127.0.0.1", self._port), _Handler)
        self._server.double, self._server.open_sockets = self, set()
        self._port = self._server.server_address[1]
        threading.Thread(target=self._server.serve_forever, args=(0.005,), daemon=True).start()

    def stop(self):
        """Zotero quits, or the network goes."""
        if server := self._server:
            self._server = None
            server.shutdown()
            server.server_close()
            for connection in list(server.open_sockets):
                with suppress(OSError):
                    connection.shutdown(socket.SHUT_RDWR)

    def serve(self, request):
        self.requests.append(request)
        response = self.faults.serve(request, lambda: api.answer(self, request))
        if response:
            response.headers = self._headers() | response.headers
        return response

    def _headers(self):
        return {"Zotero-API-Version": 3} | {
            "web": {},
            "local10": {"X-Zotero-Version": "10.0.0", "Zotero-Server-ID": self.server_id},
            "local9": {"X-Zotero-Version": "9.0.6"},
        }[self.mode]


class _Server(ThreadingHTTPServer):
    block_on_close = False


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        self.server.open_sockets.add(self.connection)
        with suppress(ConnectionError):
            super().handle()
        self.server.open_sockets.discard(self.connection)

    def do_GET(self):
        url = urlsplit(self.path)
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "null")
        query, origin = dict(parse_qsl(url.query)), f"http://{self.headers['Host']}"
        request = Request(self.command, url.path, query, self.headers, body, origin)
        response = self.server.double.serve(request)
        if response is None or response.cut_short:
            self.close_connection = True
        if response is not None:
            self._send(response)

    do_POST = do_PATCH = do_DELETE = do_GET

    def _send(self, response):
        content_type, content = response.encoded()
        self.send_response(response.status)
        headers = {"Content-Type": content_type, "Content-Length": len(content)} | response.headers
        for name, value in headers.items():
            if value is not None:
                self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content[: len(content) // 2] if response.cut_short else content)

    def log_message(self, *_):
        pass
