"""The traps that the double sets, where no test of our own code would miss them."""

import pytest
import requests

from tests.double import ZoteroDouble
from tests.libraries import field_items


@pytest.fixture
def double():
    with ZoteroDouble("web", field_items("opera", 130)) as double:
        yield double


@pytest.fixture
def send(double):
    with requests.Session() as session:
        session.trust_env = False
        session.headers["Zotero-API-Key"] = double.key

        def send(path, body=None, method=None, **headers):
            headers = {name.replace("_", "-"): str(value) for name, value in headers.items()}
            method = method or ("POST" if body else "GET")
            url = f"{double.url}/users/4242/{path}"
            return session.request(method, url, json=body, headers=headers)

        yield send


@pytest.fixture
def key(double):
    return next(iter(double.library.items))


def test_pages_are_capped_and_shift_under_an_edit(double, send, key):
    first = send("items?limit=500")
    assert (len(send("items").json()), len(first.json())) == (25, 100)
    assert first.headers["Total-Results"] == "130"
    assert "start=100" in first.links["next"]["url"]
    double.library.edit(key, title="Now the newest")
    assert key not in [
        item["key"] for item in first.json() + send("items?start=100&limit=100").json()
    ]


def test_versions_and_conditional_reads(double, send, key):
    double.library.edit(key, title="Two")
    double.library.bump()
    assert len(send("items?format=versions").json()) == 130
    assert [send(f"items?format=versions&since={n}").json() for n in (1, 2)] == [{key: 2}, {}]
    listed, single = (send(path, If_Modified_Since_Version=3) for path in ("items", f"items/{key}"))
    assert (listed.status_code, listed.content) == (304, b"")
    assert "Last-Modified-Version" not in listed.headers
    assert (single.status_code, single.headers["Last-Modified-Version"]) == (200, "2")


def test_the_trash_is_hidden_and_only_erasures_are_logged(double, send, key):
    (child,) = double.library.add([{"itemType": "note", "parentItem": key}])
    double.library.trash(key)
    assert send(f"items?itemKey={key}").json() == send("deleted?since=0").json()["items"] == []
    send("items", [{"key": key, "version": 99, "title": "An inflated version is accepted"}])
    assert send(f"items?itemKey={key}&includeTrashed=1").json()[0]["data"]["deleted"] == 1
    send(f"items/{key}", method="DELETE", If_Unmodified_Since_Version=99)
    assert send("deleted?since=0").json()["items"] == [child, key]
    assert send("deleted").status_code == 400


def test_failures_come_inside_a_success_and_without_keys(send, key):
    objects = [
        {"key": key, "version": 0},
        {"key": key},
        {"key": "ZZZZZZZZ", "version": 1},
        {"key": "lower", "version": 0},
        {"key": key, "version": 1, "tags": [{"tag": "x" * 256}]},
        {"key": key, "version": 1, "x": 1},
        {"itemType": "note", "note": "x" * 500_001},
    ]
    failed = send("items", objects).json()["failed"]
    assert [each["code"] for each in failed.values()] == [412, 428, 404, 400, 413, 400, 413]
    assert not any("key" in each for each in failed.values())
    assert send("items", [{}] * 51).status_code == 413
    assert send("settings", {"ours": {"value": 1}}).status_code == 400
    assert [send("items", [{}], Zotero_Write_Token="token").status_code for _ in "12"] == [200, 412]


def test_identical_tags_are_a_change_that_stamps_the_date(double, send, key):
    tags = [{"tag": " a "}, {"tag": "a", "type": 1}, {"tag": "A"}, {"tag": " "}]
    send("items", [{"key": key, "version": 1, "tags": tags}])
    before = double.library.item(key)
    assert double.library.tags(key) == ["A", "a", "a"]
    assert send("items", [before | {"version": 2}]).json()["success"] == {"0": key}
    assert double.library.item(key)["dateModified"] > before["dateModified"]


def test_notes_are_rewritten(send):
    report = send("items", [{"itemType": "note", "note": "<p><blink>a</blink></p>"}]).json()
    assert (
        report["successful"]["0"]["data"]["note"] == '<div data-schema-version="9"><p>a</p>\n</div>'
    )
