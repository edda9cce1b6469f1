"""What the terminal shows. Results go to standard output, and all else to standard error."""

import io
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from zotero_isle.errors import IsleError

# Titles and names are the user's text, and must not steer the terminal.
CONTROL_CODES = dict.fromkeys([*range(10), *range(11, 32), *range(127, 160)], " ")

PHASES = {
    "starting": "Opening the library",
    "pulling": "Reading the library",
    "mapping": "Drawing the map",
    "vectors": "Reading titles and abstracts",
    "writing": "Writing to Zotero",
}


def tolerate_any_encoding() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def say(text: str = "") -> None:
    print(text.translate(CONTROL_CODES), flush=True)


def warn(text: str) -> None:
    print(text.translate(CONTROL_CODES), file=sys.stderr, flush=True)


@contextmanager
def showing_progress(status: Callable[[], dict[str, Any]]) -> Iterator[None]:
    """A bar that follows the library's status, on a terminal, once a command proves slow."""
    finished = threading.Event()
    watcher = threading.Thread(target=_follow, args=(status, finished), daemon=True)
    watcher.start()
    try:
        yield
    finally:
        finished.set()
        watcher.join()


def _follow(status: Callable[[], dict[str, Any]], finished: threading.Event) -> None:
    if not sys.stderr.isatty() or finished.wait(0.3):
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar, suppress(IsleError):
        shown, task = None, bar.add_task("", visible=False)
        while not finished.wait(0.1):
            now = status()
            phase = next((name for name in ("writing", "vectors") if now[name]), now["phase"])
            counts = now.get(phase) or now["progress"] or {"done": 0, "total": None}
            if phase != shown:
                bar.remove_task(task)
                shown, task = phase, bar.add_task(PHASES.get(phase, "Working"), total=None)
            bar.update(task, completed=counts["done"], total=counts["total"])
