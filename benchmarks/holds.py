"""How long Zotero's thread is held, and how much of that is the add-on's code."""

import json
import time
from bisect import bisect
from contextlib import contextmanager

OURS = "chrome://zotero-isle/"

WATCH = """
await Services.profiler.StartProfiler(5e7, 2, ["js"], ["GeckoMain"]);
let last = Services.profiler.getElapsedTime();
window.holds = [];
window.watch = setInterval(() => {
  const now = Services.profiler.getElapsedTime();
  if (now - last > 10) window.holds.push([last, now]);
  last = now;
}, 4);
"""

REPORT = """
clearInterval(window.watch);
await Services.profiler.dumpProfileToFileAsync(args.path);
await Services.profiler.StopProfiler();
return window.holds;
"""


@contextmanager
def measured(zotero, name, settle=1.0):
    """Prints a table row: the time, the longest hold, and the most of any hold that was ours."""
    zotero.js(WATCH)
    start = time.perf_counter()
    yield
    seconds = time.perf_counter() - start
    time.sleep(settle)
    path = zotero.home / "profile.json"
    holds = zotero.js(REPORT, path=str(path))
    times, in_our_code = samples(json.loads(path.read_bytes()))
    longest = ours = 0
    for begin, end in holds:
        within = in_our_code[bisect(times, begin) : bisect(times, end)]
        longest = max(longest, end - begin)
        ours = max(ours, (end - begin) * sum(within) / max(len(within), 1))
    print(f"| {name} | {seconds:.2f} s | {longest:.0f} ms | {ours:.0f} ms |", flush=True)


def samples(profile):
    """When each sample was taken, and whether the add-on was anywhere on its stack."""
    (thread,) = (each for each in profile["threads"] if each["name"] == "GeckoMain")

    def columns(table, *names):
        schema = thread[table]["schema"]
        return [[row[schema[name]] for row in thread[table]["data"]] for name in names]

    (locations,) = columns("frameTable", "location")
    our_frames = [OURS in thread["stringTable"][location] for location in locations]
    our_stacks = []  # a stack comes after its caller's
    for caller, frame in zip(*columns("stackTable", "prefix", "frame"), strict=True):
        our_stacks.append(our_frames[frame] or (caller is not None and our_stacks[caller]))
    times, stacks = columns("samples", "time", "stack")
    return times, [stack is not None and our_stacks[stack] for stack in stacks]
