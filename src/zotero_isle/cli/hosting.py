"""Running the service in this process, or keeping company with the one that already runs."""

import os
import sys
import threading
from collections.abc import Callable
from typing import NoReturn

from zotero_isle.cli import console
from zotero_isle.cli.connection import Connection
from zotero_isle.service.address import Address, listen
from zotero_isle.service.errors import explained

# A drag gives up the interpreter at every array operation, and at the default of 5 ms would wait
# that long each time for a busy background thread to give it back.
SWITCH_SECONDS = 0.0002
NICENESS = 10

Companion = Callable[[Address], None]


def host(
    library: Connection, announce: Companion, companion: Companion, for_addon: bool = False
) -> NoReturn:
    """Serve until `companion` returns or fails, or the user interrupts."""
    listener, address = listen()
    announce(address)  # requests queue up while the rest is imported

    from zotero_isle.service.libraries import Libraries
    from zotero_isle.service.server import Server

    libraries = Libraries(library.source, library.method, address, for_addon)
    server = Server(libraries, address)
    failures: list[Exception] = []

    def accompany() -> None:
        try:
            companion(address)
        except Exception as error:
            failures.append(error)
        server.stop()

    sys.setswitchinterval(SWITCH_SECONDS)
    libraries.get()
    threading.Thread(target=accompany, daemon=True).start()
    server.serve_on(listener)
    libraries.close()
    for error in failures:
        console.warn(str(explained(error)))
    leave(1 if failures else 0)


def leave(status: int) -> NoReturn:
    """Exit at once: Python's own clean-up can crash under a thread that is inside torch."""
    try:
        sys.stdout.flush()
        sys.stderr.flush()
    finally:
        os._exit(status)


def yield_to_zotero() -> None:
    """Lower our priority, before any thread starts: on Linux each has its own."""
    import psutil

    process = psutil.Process()
    if sys.platform == "win32":
        process.nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        process.nice(max(process.nice(), NICENESS))


def end_of_input() -> Callable[[], None]:
    """A call that returns when standard input closes."""
    # On Windows, loading numpy hangs while another thread is reading descriptor 0.
    pipe = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def wait() -> None:
        while os.read(pipe, 4096):
            pass

    return wait
