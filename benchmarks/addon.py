"""What the add-on costs Zotero: ZOTERO_BIN=... python -m benchmarks.addon LIBRARY [--papers N]

LIBRARY is Zotero API JSON with `items` and `collections`, gzipped or not.
"""

import argparse
import gzip
import json
import tempfile
import time
from pathlib import Path

import psutil
import requests

from benchmarks.holds import measured
from tests.real_zotero import RealZotero, addon
from tests.real_zotero.map_tab import MapTab
from zotero_isle.library.paper import Tag
from zotero_isle.zotero.operations import ChangeTags

PATIENCE = 1800
IDLE_SECONDS = 15
TIDYING_SECONDS = 45  # a large write keeps Zotero working for a while
TAGGED = 1000

TAG_PLAINLY = """
await Zotero.DB.executeTransaction(async () => {
  for (const key of args.keys) {
    const item = Zotero.Items.getByLibraryAndKey(1, key);
    item.addTag("peer", 1);
    await item.save({ skipDateModifiedUpdate: true });
  }
});
"""

ADD_COLUMN = """
const column = { pluginID: "peer", dataKey: "peer", label: "Peer", dataProvider: () => "" };
Zotero.ItemTreeManager.registerColumn(column);
"""

ADD_NOTE = """
const note = new Zotero.Item("note");
note.setNote("<p>peer</p>");
await note.saveTx({ skipSelect: true });
"""

PAN = """
for (let step = 0; step < 60; step++) {
  stage.camera.pan(2, 1);
  await new Promise((resolve) => frame.requestAnimationFrame(resolve));
}
"""

SEARCH = """
const field = frame.document.querySelector("#search");
for (const query of ["t", "th", "the", ""]) {
  field.value = query;
  field.dispatchEvent(new frame.Event("input"));
  await Zotero.Promise.delay(250);
}
"""

ZOOM = """
for (let step = 0; step < 60; step++) {
  stage.camera.zoom(step < 45 ? 1.06 : 0.85, undefined, false);
  await new Promise((resolve) => frame.requestAnimationFrame(resolve));
}
"""

EXPORT = """
page.host.saveFile = async () => {};
for (const { group, run } of page.actions) if (group === "export") await run();
"""

OPEN_TAB = f"""
Zotero.Isle.tabIn().showSelectedLibrary();
while (!{addon.PAGE}?.isle?.stage.picture?.batches.length) await Zotero.Promise.delay(5);
"""


def idle_share(zotero, settle):
    """Of one core, for Zotero and its children together."""
    main = psutil.Process(zotero.js("return Services.appinfo.processID"))
    time.sleep(settle)
    processes = [main, *main.children()]
    before = sum(sum(process.cpu_times()[:2]) for process in processes)
    time.sleep(IDLE_SECONDS)
    return (sum(sum(process.cpu_times()[:2]) for process in processes) - before) / IDLE_SECONDS


def run(zotero, keys):
    alone = idle_share(zotero, IDLE_SECONDS)
    print("| What | Time | Longest hold | Ours |\n|---|---|---|---|")
    without_addon(zotero, keys)
    with_addon(zotero, keys)
    hidden = idle_share(zotero, TIDYING_SECONDS)
    print(f"\nIdle: {alone:.1%} of a core alone, {hidden:.1%} with the map hidden")


def without_addon(zotero, keys):
    with measured(zotero, "Zotero alone: list the keys through its API"):
        listing = f"{zotero.api_url}/users/0/items/top?format=versions"
        requests.get(listing, timeout=PATIENCE).raise_for_status()
    with measured(zotero, "Zotero alone: take a new column", settle=4):
        zotero.js(ADD_COLUMN)
    with measured(zotero, "Zotero alone: select 10 items in turn"):
        select_in_turn(zotero, keys[:10])
    with measured(zotero, "Zotero alone: add a note"):
        zotero.js(ADD_NOTE)
    with measured(zotero, f"Zotero alone: tag {TAGGED:,} items in one transaction"):
        zotero.js(TAG_PLAINLY, keys=keys[:TAGGED])
    zotero.js("await Zotero.Tags.removeAutomaticFromLibrary(1)")
    with measured(zotero, "Zotero alone: rest after that", settle=0):
        time.sleep(TIDYING_SECONDS)


def with_addon(zotero, keys):
    tab = MapTab(zotero)
    with measured(zotero, "Install, read the library, draw the first map", settle=3):
        addon.install(zotero)
        addon.wait_until_ready(zotero, seconds=PATIENCE)
    with measured(zotero, "Open the tab, until the map is drawn", settle=3):
        zotero.js(OPEN_TAB)
    with measured(zotero, "Pan for 60 frames"):
        tab.js(PAN)
    with measured(zotero, "Zoom for 60 frames"):
        tab.js(ZOOM)
    with measured(zotero, "Export as PNG and SVG"):
        tab.js(EXPORT)
    with measured(zotero, "Select every paper on the map"):
        tab.js("page.pick(page.scene.keys)")
    tab.js("page.pick([])")
    with measured(zotero, "Type a search, a letter every 0.25 s"):
        tab.js(SEARCH)
    with measured(zotero, "Place a paper"):
        tab.js("await page.change('place', {placements: {[args.key]: [0.5, 0.5]}})", key=keys[0])
    corners = {key: (index % 2, index // 2) for index, key in enumerate(keys[1:5])}
    addon.call(zotero, "place", placements=corners)
    time.sleep(3)
    with measured(zotero, "Preview Rearrange"):
        tab.press("Rearrange")
        tab.wait_for("page.preview", seconds=120)
    tab.press("Cancel")
    time.sleep(2)
    tab.leave()
    with measured(zotero, "Select 10 items in turn"):
        select_in_turn(zotero, keys[:10])
    with measured(zotero, "Write every region tag, and the note"):
        addon.call(zotero, "sync", yes=True)
    with measured(zotero, f"Tag {TAGGED:,} items"):
        addon.AddonWriter(zotero).apply([ChangeTags(key, (Tag("ours"),)) for key in keys[:TAGGED]])
    zotero.js("Zotero_Tabs.close(Zotero.Isle.tabIn().id); await Zotero.Isle.service.stop()")
    with measured(zotero, "Draw the map from its note, with no service", settle=3):
        zotero.js(OPEN_TAB)
    with measured(zotero, "Start the service again", settle=5):
        zotero.js("Zotero.Isle.service.start()")
        addon.wait_until_ready(zotero, seconds=PATIENCE)
    tab.leave()


def select_in_turn(zotero, keys):
    select = "await ZoteroPane.selectItems([Zotero.Items.getByLibraryAndKey(1, args.key).id])"
    for key in keys:
        zotero.js(select, key=key)
        zotero.js("document.querySelector('.isle-section')?.scrollIntoView()")
        time.sleep(0.3)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path)
    parser.add_argument("--papers", type=int, default=10_000)
    options = parser.parse_args()
    with (gzip.open if options.library.suffix == ".gz" else open)(options.library, "rb") as file:
        library = json.load(file)
    with tempfile.TemporaryDirectory() as home:
        env = {"ZOTERO_ISLE_VECTORS": "off", "ZOTERO_ISLE_HOME": f"{home}/isle"}
        with RealZotero(home, prefs=addon.NO_TAB, env=env) as zotero:
            keys = zotero.load(library["items"][: options.papers], library["collections"])
            zotero.restart()
            run(zotero, keys)


if __name__ == "__main__":
    main()
