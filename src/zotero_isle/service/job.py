"""Background work that sleeps until it is due."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress

SOON_SECONDS = 5


class Job:
    """Runs `action` on a thread of its own, once for any number of requests made meanwhile."""

    def __init__(
        self,
        action: Callable[[], None],
        failed: Callable[[Exception], object],
        periodic: bool = False,
    ) -> None:
        self._action = action
        self._failed = failed
        self._periodic = periodic
        self._due: float | None = None
        self._stopped = self._running = False
        self._changed = threading.Condition()

    def start(self) -> None:
        # A daemon, so that a request hanging in the network cannot keep the process alive.
        threading.Thread(target=self._work, name=self._action.__name__, daemon=True).start()

    @property
    def pending(self) -> bool:
        return self._due is not None

    @property
    def busy(self) -> bool:
        """Whether it is running, or about to."""
        due, soon = self._due, time.monotonic() + (0 if self._periodic else SOON_SECONDS)
        return self._running or (due is not None and due <= soon)

    def within(self, seconds: float = 0) -> None:
        """Run by then, or sooner if that was asked for."""
        with self._changed:
            if self._due is None or time.monotonic() + seconds < self._due:
                self.after(seconds)

    def after(self, seconds: float) -> None:
        """Run then, and not before: each call puts it off again."""
        with self._changed:
            self._due = time.monotonic() + seconds
            self._changed.notify()

    def stop(self) -> None:
        with self._changed:
            self._stopped = True
            self._changed.notify()

    def _work(self) -> None:
        while self._wait_until_due():
            try:
                self._action()
            except Exception as error:
                if not self._stopped:
                    with suppress(Exception):  # the thread must outlive any failure
                        self._failed(error)
            self._running = False

    def _wait_until_due(self) -> bool:
        with self._changed:
            while not self._stopped:
                left = None if self._due is None else self._due - time.monotonic()
                if left is not None and left <= 0:
                    self._running, self._due = True, None
                    return True
                self._changed.wait(left)
            return False
