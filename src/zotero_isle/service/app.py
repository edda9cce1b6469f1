"""The HTTP interface: commands, the event stream and the page's files."""

import mimetypes
from collections.abc import AsyncIterator

from fastapi import FastAPI, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse
from fastapi.staticfiles import StaticFiles
from starlette.requests import ClientDisconnect

from zotero_isle.bundled import ADDON
from zotero_isle.service.address import Address
from zotero_isle.service.command import run
from zotero_isle.service.errors import explained
from zotero_isle.service.events import Stream, encode
from zotero_isle.service.guard import Guard, limited_body, refusal
from zotero_isle.service.libraries import Libraries


def create_app(libraries: Libraries, address: Address) -> FastAPI:
    app = FastAPI(openapi_url=None)
    app.add_middleware(Guard, address=address)

    @app.post("/api/{name}")
    async def call(name: str, request: Request) -> Response:
        try:
            body = await limited_body(request)
            answer = await run_in_threadpool(lambda: encode(run(libraries, name, body)))
        except ClientDisconnect:
            return Response(status_code=400)
        except Exception as error:
            return refusal(explained(error))
        return Response(answer, media_type="application/json")

    @app.get("/api/events")
    async def events(writer: bool = False) -> Response:
        async def frames() -> AsyncIterator[bytes]:
            with libraries.listening(stream := Stream(writer)):
                async for frame in stream.frames():
                    yield frame

        return StreamingResponse(frames(), media_type="text/event-stream")

    # The Windows registry often calls these text/plain, which browsers will not load.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app.mount("/map", StaticFiles(directory=ADDON / "map", html=True))
    return app
