"""One Chromium and one service, on a double of zotero.org, for all the page's tests."""

from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser.driver import CHROMIUM, MapPage, chromium
from tests.double import ZoteroDouble
from tests.libraries import planted_library
from tests.service.harness import Child, eventually, wait_until_ready

MARKUP = '<img src=x onerror="window.ran=1"><b>bold</b></text>&amp;{$x}'


@pytest.fixture(scope="package")
def browser():
    if not CHROMIUM:
        pytest.skip("Chromium is not on the PATH")
    expect.set_options(timeout=30_000)  # only a failure waits this long
    with chromium() as running:
        yield running


@pytest.fixture(scope="package")
def world(browser, tmp_path_factory):
    items, fields = planted_library(fields=4, each=24)
    for item in items:
        field = next(name for name, keys in fields.items() if item["key"] in keys)
        if item["key"] in fields["espionage"][2:] + fields["genetics"]:
            item["collections"] = ["SPYSHELF"]
        if field == "glaciers" and item["key"] not in fields[field][:2]:
            item["tags"] = [{"tag": f"ice {MARKUP}"}]
    items[0] |= {"title": f"Espionage {MARKUP}", "abstractNote": f"Covert spies {MARKUP}"}
    collections = [{"key": "SPYSHELF", "name": f"Shelf {MARKUP}", "parentCollection": False}]
    with ZoteroDouble("web", items, collections) as double:
        home = {"ZOTERO_ISLE_HOME": str(tmp_path_factory.mktemp("home"))}
        env = double.environment | home | {"ZOTERO_ISLE_VECTORS": "off"}
        with Child("--web", env=env) as service:
            wait_until_ready(service)
            service.call("start", by="topic")
            # Its banner would otherwise come up in the middle of whichever test is first.
            eventually(lambda: service.call("status")["questions"])
            yield SimpleNamespace(service=service, library=double.library, fields=fields)


@pytest.fixture(scope="package")
def shared_page(browser, world):
    return MapPage(browser, world.service).wait_for_map()


@pytest.fixture
def page(shared_page, world):
    """The map, newly loaded. Afterwards it may not have thrown, and every action is undone."""
    shared_page.tab.reload()
    yield shared_page.wait_for_map()
    while world.service.call("scene")["undo"]:
        world.service.call("undo")
    errors, shared_page.errors = shared_page.errors, []
    assert not errors


@pytest.fixture
def open_page(browser, world):
    """Opens the map in a window of its own."""
    pages = []

    def open_one(fragment="", **options):
        pages.append(MapPage(browser, world.service, fragment, **options))
        return pages[-1].wait_for_map()

    yield open_one
    for page in pages:
        page.tab.close()
        assert not page.errors
