"""Keeps out web pages, other users of this computer, and oversized requests."""

import secrets

from fastapi import Request
from fastapi.responses import JSONResponse
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from zotero_isle.errors import IsleError
from zotero_isle.service.address import Address
from zotero_isle.service.errors import as_json, error_with

MAX_REQUEST_BYTES = 64_000_000
STATUSES = {
    "unauthorized": 401,
    "forbidden": 403,
    "unknown-command": 404,
    "too-large": 413,
    "bad-request": 422,
    "internal": 500,
}
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob: data:; "
    "style-src 'self' 'unsafe-inline'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}


def refusal(error: IsleError) -> JSONResponse:
    return JSONResponse({"error": as_json(error)}, STATUSES.get(error.code, 409))


class Guard:
    def __init__(self, app: ASGIApp, address: Address) -> None:
        self._app = app
        self._token = address.token.encode()
        port = address.url.rpartition(":")[2]
        self._hosts = {f"127.0.0.1:{port}", f"localhost:{port}"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        error = self._objection(Request(scope))
        await (refusal(error) if error else self._app)(scope, receive, send_with_headers)

    def _objection(self, request: Request) -> IsleError | None:
        host = request.headers.get("host", "")
        own_origin = f"http://{host}"
        if host not in self._hosts or request.headers.get("origin", own_origin) != own_origin:
            return error_with("forbidden", "The service answers only its own page and add-on.")
        path = request.scope["path"]
        if not path.startswith("/api/"):
            return None
        token = request.headers.get("authorization", "").removeprefix("Bearer ")
        if path == "/api/events":  # an EventSource cannot send headers
            token = request.query_params.get("token", token)
        if not secrets.compare_digest(token.encode(), self._token):
            return error_with("unauthorized", "This address has expired: open the map again.")
        return None


async def limited_body(request: Request) -> bytes:
    message = f"The request is over {MAX_REQUEST_BYTES // 1_000_000} MB: send less at once."
    if int(request.headers.get("content-length", 0)) > MAX_REQUEST_BYTES:
        raise error_with("too-large", message)
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_REQUEST_BYTES:
            raise error_with("too-large", message)
    return bytes(body)
