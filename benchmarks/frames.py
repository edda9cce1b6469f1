"""What a frame of the map costs: python -m benchmarks.frames LIBRARY [--zotero] [--renderer R]

LIBRARY is any file that `--file` takes. The page runs in Chromium, or in the Zotero at ZOTERO_BIN.
The peer, in the same page and run, redraws every dot on a 2-D canvas.
"""

import argparse
import os
import tempfile
from pathlib import Path
from statistics import median

from tests.browser.driver import MapPage, chromium
from tests.service.harness import Child, wait_until_ready

SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
FRAMES = 41
PATIENCE = 1800


def in_chromium(service, renderer):
    with chromium() as browser:
        window = {"viewport": {"width": 1400, "height": 900}, "reduced_motion": "no-preference"}
        page = MapPage(browser, service, f"&renderer={renderer}", **window).wait_for_map(PATIENCE)
        return page.js(f"() => {{ {SCRIPT}\n return measureFrames(isle, {FRAMES}); }}")


def in_zotero(service, folder):
    """Zotero stays empty, and its tab is pointed at the file's service."""
    from tests.real_zotero import RealZotero, addon

    with RealZotero(folder, prefs=addon.NO_SERVICE) as zotero:
        addon.install(zotero)
        zotero.wait_for(f"{addon.PAGE}?.isle")
        zotero.js(
            f"const {{ page }} = {addon.PAGE}.isle;"
            """
            page.problem = null;
            page.host.call = (command, body) => fetch(`${args.url}/api/${command}`, {
              method: "POST",
              headers: { Authorization: `Bearer ${args.token}` },
              body: JSON.stringify({ ...body, library: undefined }),
            }).then((response) => response.json());
            await page.open(undefined, "main");
            """,
            **service.address._asdict(),
        )
        zotero.wait_for(f"{addon.PAGE}.isle.stage.picture?.labels.length")
        return zotero.js(f"{SCRIPT}\n return measureFrames({addon.PAGE}.isle, {FRAMES});")


def report(measured):
    width, height = measured["size"]
    print(f"{measured['papers']:,} papers, {width:g} by {height:g}, {measured['renderer']}\n")
    print("| Median frame | Ours, ms | Every dot, ms | Times cheaper |\n|---|---|---|---|")
    for name, times in measured["costs"]:
        ours, peer = map(median, times)
        print(f"| {name} | {ours:.1f} | {peer:.0f} | {peer / ours:.1f} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path)
    parser.add_argument("--zotero", action="store_true")
    parser.add_argument("--renderer", choices=["auto", "webgl", "pixels"], default="auto")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        home = os.environ.get("ZOTERO_ISLE_HOME", str(Path(folder) / "home"))
        env = {"ZOTERO_ISLE_HOME": home, "ZOTERO_ISLE_VECTORS": "off"}
        with Child("--file", arguments.library, env=env) as service:
            wait_until_ready(service, PATIENCE)
            service.call("topics")  # their labels are much of a frame's cost
            if arguments.zotero:
                report(in_zotero(service, Path(folder)))
            else:
                report(in_chromium(service, arguments.renderer))


if __name__ == "__main__":
    main()
