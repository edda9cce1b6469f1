"""Who may ask for what, on the web and on the desktop."""

import secrets

from tests.double.library import USER_ID
from tests.double.messages import Refusal, Response
from tests.double.reads import Reads
from tests.double.schema import FIELDS, SCHEMA
from tests.double.writes import Writes


def answer(double, request):
    try:
        (_guard_web if double.web else _guard_desktop)(double, request)
        return _route(double, request)
    except Refusal as refusal:
        return Response(refusal.status, refusal.message)


def _guard_web(double, request):
    bearer = request.headers.get("Authorization", "").removeprefix("Bearer ")
    if request.headers.get("Zotero-API-Key", bearer) != double.key:
        raise Refusal(403, "Invalid key")


def _guard_desktop(double, request):
    if not request.path.startswith("/api/"):
        raise Refusal(404, "No endpoint found")
    if not double.local_api:
        raise Refusal(403, "Local API is not enabled")
    if double.mode == "local9":
        if request.method != "GET":
            raise Refusal(400, "Endpoint does not support method")
    elif sent := request.headers.get("Zotero-Server-ID"):
        if sent != double.server_id:
            raise Refusal(412, "Zotero-Server-ID does not match this server")
    elif request.method != "GET":
        raise Refusal(428, "Zotero-Server-ID not provided")


def _route(double, request):
    path = [part for part in request.path.removeprefix("/api").split("/") if part]
    users = {str(USER_ID)} if double.web else {str(USER_ID), "0"}
    match path:
        case [] if not double.web:
            return Response(body="Nothing to see here.")
        case ["schema"]:
            return Response(body=SCHEMA)
        case ["itemFields"]:
            return Response(body=[{"field": name} for name in FIELDS])
        case ["keys", "current"] if double.web:
            access = {"user": double.access, "groups": double.group_access}
            account = {"userID": USER_ID, "username": "reader"}
            return Response(body={"key": double.key, **account, "access": access})
        case ["local", "authorize"] if not double.web:
            return _authorize(double)
        case ["users", user, "groups"] if user in users:
            response = Reads(double, double.library, request).page(
                [*double.groups.values()], _group
            )
            del response.headers["Last-Modified-Version"]
            return response
        case ["users", user, *rest] if user in users:
            return _within(double, double.library, double.access, request, rest)
        case ["groups", group, *rest] if group.isdigit() and int(group) in double.groups:
            library = double.groups[int(group)]
            if not rest:
                return Response(body=_group(library))
            rights = double.group_access.get(group) or double.group_access.get("all", {})
            return _within(double, library, rights, request, rest)
        case ["users", *_]:
            raise Refusal(403 if double.web else 400, "Forbidden")
    raise Refusal(404, "Not found")


def _within(double, library, rights, request, path):
    if double.web and not rights.get("library"):
        raise Refusal(403, "Forbidden")
    with library.lock:
        if request.method == "GET":
            return Reads(double, library, request).answer(path)
        if not double.web:
            _spend_local_key(double, request.headers.get("Zotero-API-Key"))
        if (double.web and not rights.get("write")) or library.editing != "members":
            raise Refusal(403, "Write access denied")
        return Writes(double, library, request).answer(path)


def _group(library):
    data = {"id": library.group, "name": library.name, "owner": 1, "members": [USER_ID]}
    return {"id": library.group, "data": data | {"libraryEditing": library.editing}}


def _authorize(double):
    double.dialogs += 1
    if double.dialog == "deny":
        return Response(403, {"denied": True})
    key = secrets.token_hex(16)
    double.local_keys[key] = double.dialog == "always"
    return Response(body={"key": key, "remember": double.local_keys[key]})


def _spend_local_key(double, key):
    if key not in double.local_keys:
        raise Refusal(401, "Invalid or expired API key" if key else "API key required")
    if not double.local_keys[key]:
        del double.local_keys[key]
