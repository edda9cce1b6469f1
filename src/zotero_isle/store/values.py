"""Named JSON values that stay on this computer."""

from collections.abc import Iterator, MutableMapping
from typing import Any

from zotero_isle.store.sealed import seal
from zotero_isle.store.sidecar import Sidecar


class Values(MutableMapping[str, Any]):
    """Assigning or deleting is on disk on return. Changing a value in place saves nothing."""

    def __init__(self, sidecar: Sidecar) -> None:
        self._sidecar = sidecar
        self._sealed: dict[str, bytes] = dict(sidecar.rows("SELECT name, value FROM entries"))
        self._values = {name: sidecar.unseal(blob) for name, blob in self._sealed.items()}

    def stage(self, name: str, value: object) -> None:
        """Assign as part of the sidecar's next commit."""
        sealed = seal(value)
        self._values[name] = value
        if sealed != self._sealed.get(name):
            self._sealed[name] = sealed
            self._sidecar.stage("INSERT OR REPLACE INTO entries VALUES (?, ?)", name, sealed)

    def __setitem__(self, name: str, value: object) -> None:
        self.stage(name, value)
        self._sidecar.commit()

    def __delitem__(self, name: str) -> None:
        del self._values[name], self._sealed[name]
        self._sidecar.stage("DELETE FROM entries WHERE name = ?", name)
        self._sidecar.commit()

    def __getitem__(self, name: str) -> Any:
        return self._values[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)
