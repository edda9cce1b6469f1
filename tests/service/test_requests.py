import http.client
import json
import os
import random
from urllib.parse import urlsplit

import pytest

from zotero_isle.service.command import all_commands
from zotero_isle.service.guard import MAX_REQUEST_BYTES


def send(service, path="/api/status", body=b"{}", method="POST", **headers):
    url, token = urlsplit(service.address.url), service.address.token
    headers = {"Host": url.netloc, "Authorization": f"Bearer {token}"} | {
        name.replace("_", "-"): value for name, value in headers.items()
    }
    connection = http.client.HTTPConnection(url.hostname, url.port, timeout=30)
    try:
        connection.request(method, path, body, {n: v for n, v in headers.items() if v is not None})
        response = connection.getresponse()
        return response.status, response.read()
    finally:
        connection.close()


def test_only_our_own_page_with_the_token_gets_in(service):
    url = service.address.url
    assert send(service)[0] == send(service, Origin=url)[0] == 200
    for token in (None, "Bearer ", "Bearer wrong", "Bearer é"):
        assert send(service, Authorization=token)[0] == 401
    assert send(service, f"/api/status?token={service.address.token}", Authorization=None)[0] == 401
    assert send(service, "/api/events?token=wrong", None, "GET", Authorization=None)[0] == 401
    for origin in ("http://example.org", "null", "http://127.0.0.1", f"{url}.example.org"):
        assert send(service, Origin=origin)[0] == 403
    rebound = url.replace("http://127.0.0.1", "example.org")
    assert send(service, Host=rebound, Origin=f"http://{rebound}")[0] == 403
    assert send(service, "/map/index.html", None, "GET", Host=rebound)[0] == 403


def test_the_page_is_served_and_nothing_beside_it(service):
    assert send(service, "/map/index.html", None, "GET", Authorization=None)[0] == 200
    for path in ("/map/../manifest.json", "/map/%2e%2e/manifest.json", "/docs", "/map/%00"):
        assert send(service, path, None, "GET")[0] == 404


def test_an_oversized_request_is_refused_unread(service):
    assert send(service, body=b"", Content_Length=str(MAX_REQUEST_BYTES + 1))[0] == 413


def test_a_chunked_request_is_cut_off_at_the_limit(service, monkeypatch):
    monkeypatch.setattr("zotero_isle.service.guard.MAX_REQUEST_BYTES", 1000)
    assert send(service, body=iter([b" " * 600] * 2))[0] == 413


def test_malformed_requests_change_nothing(service, items):
    before, key = service.call("scene"), items[0]["key"].encode()
    for body in [
        b"not json",
        b"[]",
        b"\xff\xfe{}",
        b"[" * 100_000,
        b'{"placements": {"%s": [NaN, 0]}}' % key,
        b'{"placements": {"%s": [1e999, 0]}}' % key,
        b'{"placements": {"%s": [1]}}' % key,
        b'{"placements": {"\\ud800": [1, 1]}}',
        b'{"placements": {}, "library": "group:../../x"}',
    ]:
        status, answer = send(service, "/api/place", body)
        assert (status, json.loads(answer)["error"]["code"]) == (422, "bad-request")
    assert send(service, "/api/no-such-command")[0] == 404
    assert service.call("scene")["x"] == before["x"]


ODD = [
    "",
    " ",
    "main",
    "<b>&",
    "\x00",
    "é" * 255,
    "x" * 600,
    -1,
    0,
    2**70,
    1e308,
    None,
    True,
    [],
    {},
]


def invent(schema, definitions, rng, known):
    """A value that mostly fits a JSON schema, from the library's own names and from odd ones."""
    if rng.random() < 0.04:
        return rng.choice(ODD)
    schema = definitions.get(schema.get("$ref", "").rpartition("/")[2], schema)
    if "anyOf" in schema:
        return invent(rng.choice(schema["anyOf"]), definitions, rng, known)
    if "enum" in schema:
        return rng.choice(schema["enum"])

    def several(part):
        return [invent(part, definitions, rng, known) for _ in range(rng.choice([0, 1, 1, 2, 6]))]

    match schema.get("type"):
        case "object" if "properties" in schema:
            return {
                name: invent(part, definitions, rng, known | {"": known.get(name, known[""])})
                for name, part in schema["properties"].items()
                if name in schema.get("required", ()) or rng.random() < 0.5
            }
        case "object":
            return {rng.choice(known[""]): each for each in several(schema["additionalProperties"])}
        case "array" if "prefixItems" in schema:
            return [invent(part, definitions, rng, known) for part in schema["prefixItems"]]
        case "array":
            return several(schema["items"])
        case "string":
            return rng.choice(known[""] if rng.random() < 0.9 else ODD[:6])
        case "number":
            return rng.choice([rng.random(), rng.random(), 0, -5, 1e-300, 1e12, -1e308, 1e308])
        case "integer":
            return rng.choice([1, 2, 3, 200])
        case "boolean":
            return rng.random() < 0.5
    return None


@pytest.mark.parametrize("seed", range(int(os.environ.get("ZOTERO_ISLE_FUZZ", 1))))
def test_no_request_is_a_fault(serve, zotero, items, seed):
    service, rng = serve(zotero("local10").source), random.Random(seed)
    names = sorted(all_commands()) * 4
    rng.shuffle(names)
    answered = set()
    for name in names:
        regions = [region["id"] for region in service.call("scene")["regions"]] or ["none"]
        known = {
            "": [item["key"] for item in items],
            "library": ["user"],
            "map": ["main"] * 4 + [each["id"] for each in service.call("maps")["maps"]],
            "region": regions,
            "into": regions,
            "collection": ["THESIS22"],
            "value": ["THESIS22", "genome"],
        }
        schema = all_commands()[name][1].model_json_schema()
        body = invent(schema, schema.get("$defs", {}), rng, known)
        if isinstance(body, dict) and body.get("method") == "paper":
            continue  # slow, and it takes the same requests
        status, answer = send(service, f"/api/{name}", json.dumps(body).encode())
        assert status in (200, 409, 422), (name, body, answer)
        answered |= {name} if status == 200 else set()
    assert len(answered) > len(all_commands()) / 2
    assert (service.call("status")["error"] or {}).get("code") != "internal"
