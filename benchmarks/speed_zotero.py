"""The rows of `speed.py` that need a Zotero: the real one of ZOTERO_BIN, or else the double."""

import math
import os
import statistics
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from unittest import mock

from huggingface_hub.constants import HF_HOME
from pyzotero import Zotero

from benchmarks.speed_peers import timed
from benchmarks.speed_service import wait_until_idle
from tests.double import ZoteroDouble
from tests.service.harness import PROGRAM, Child, StandInAddon, eventually
from zotero_isle.service.client import running_service
from zotero_isle.store.paths import Paths
from zotero_isle.zotero.source import Source


@contextmanager
def _double(items, collections):
    with ZoteroDouble("local10", items, collections) as double:
        os.environ.update(double.environment)
        with Child() as service:
            StandInAddon(service.address, double.library)

            def add(item):
                service.call("changed", keys=double.library.add([item]))

            yield service, add, double.library.tags


@contextmanager
def _real(items, collections):
    from tests.contract.real_user import RealUser
    from tests.real_zotero import RealZotero, addon

    with RealZotero(Path(os.environ["ZOTERO_ISLE_HOME"]) / "zotero", prefs=addon.NO_TAB) as zotero:
        os.environ["ZOTERO_ISLE_LOCAL_URL"] = zotero.api_url
        zotero.load(items, collections)
        addon.install(zotero)
        folder, user = Paths.of(Source().folder_name).data, RealUser(zotero)
        service = eventually(lambda: running_service(folder, "user"))
        yield service, lambda item: user.add([item]), user.tags


def with_zotero(items, collections):
    """Seconds for a sync with nothing changed, for its peer, and from an import to its tag."""
    with ExitStack() as stack:
        home = stack.enter_context(tempfile.TemporaryDirectory())
        stack.enter_context(mock.patch.dict(os.environ, ZOTERO_ISLE_HOME=home, HF_HOME=HF_HOME))
        desktop = _real if os.environ.get("ZOTERO_BIN") else _double
        service, add, tags_of = stack.enter_context(desktop(items[:-20], collections))
        wait_until_idle(service)
        service.call("sync", yes=True)
        wait_until_idle(service)

        def sync():
            subprocess.run([*PROGRAM, "sync"], check=True, capture_output=True)

        client = Zotero(0, "user", local=True)
        client.endpoint = Source().url
        return {
            "sync": statistics.median(timed(sync)[0] for _ in range(5)),
            "sync request": statistics.median(
                timed(lambda: service.call("sync"))[0] for _ in range(5)
            ),
            "everything": timed(lambda: client.everything(client.top()))[0],
            "tagged": max(
                filter(None, (_until_tagged(add, tags_of, i) for i in items[-20:-10])),
                default=math.inf,
            ),
        }


def _until_tagged(add, tags_of, item):
    """None for a paper that the model is unsure of, which gets no tag."""
    add(item)
    start = time.perf_counter()
    while (seconds := time.perf_counter() - start) < 10:
        if any(tag.startswith("isle/") for tag in tags_of(item["key"])):
            return seconds
        time.sleep(0.02)
    return None
