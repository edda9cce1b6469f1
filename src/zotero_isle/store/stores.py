"""A library's sidecar with all its parts, owned by this process."""

from contextlib import ExitStack

from filelock import FileLock, Timeout

from zotero_isle.store.batches import Batches
from zotero_isle.store.clock import Clock
from zotero_isle.store.errors import LibraryInUse, explained
from zotero_isle.store.facts import Facts
from zotero_isle.store.holds import Holds
from zotero_isle.store.paths import Paths
from zotero_isle.store.saved_map import SavedMap
from zotero_isle.store.sidecar import Sidecar
from zotero_isle.store.values import Values


class Stores:
    def __init__(self, paths: Paths) -> None:
        with ExitStack() as stack:
            with explained(paths.data):
                paths.data.mkdir(mode=0o700, parents=True, exist_ok=True)
                try:
                    stack.enter_context(FileLock(paths.lock, timeout=0, thread_local=False))
                except Timeout:
                    raise LibraryInUse from None
            self.sidecar = Sidecar(paths.sidecar)
            stack.callback(self.sidecar.close)
            self.values = Values(self.sidecar)
            self.clock = Clock(self.values)
            self.facts = Facts(self.sidecar, self.clock)
            self.holds = Holds(self.sidecar)
            self.batches = Batches(self.sidecar, self.values)
            self._maps: dict[str, SavedMap] = {}
            self.close = stack.pop_all().close

    def map(self, map_id: str) -> SavedMap:
        if map_id not in self._maps:
            self._maps[map_id] = SavedMap(self.sidecar, self.values, map_id)
        return self._maps[map_id]

    def commit(self) -> None:
        self.sidecar.commit()

    def back_up(self, reason: str) -> None:
        """Of what is committed, without the record of use, which the user must be able to erase."""
        self.sidecar.back_up(reason, without="usage*")

    def compact(self) -> None:
        for saved in self._maps.values():
            saved.compact()
