"""Who we are among the computers that share a library, and which of them writes the tags."""

import hashlib
import platform
import secrets
from typing import Any

from zotero_isle.store.clock import is_early
from zotero_isle.store.errors import explained
from zotero_isle.store.facts import Fact
from zotero_isle.store.paths import home
from zotero_isle.store.stores import Stores
from zotero_isle.zotero.source import Source

TAGGER = "tagger"


class Installation:
    """One machine, by one route. It is known outside the sidecar, which may be lost or copied."""

    def __init__(self, source: Source, stores: Stores) -> None:
        self._stores = stores
        # Other members of a group can read our note.
        self.computer = "" if source.group else platform.node()[:100]
        machine = hashlib.sha256(_machine_secret() + source.folder_name.encode()).hexdigest()[:16]
        if stores.values.get("installation", {}).get("machine") != machine:
            stores.values.stage("installation", {"machine": machine, "id": machine})
            stores.values.stage("note", {})

    @property
    def id(self) -> str:
        return str(self._stores.values["installation"]["id"])

    @property
    def former_id(self) -> str | None:
        return self._stores.values["installation"].get("formerId")

    def fork(self) -> None:
        """Another installation is using our id: leave it to that one."""
        renamed = {"id": secrets.token_hex(8), "formerId": self.id}
        self._stores.values.stage("installation", self._stores.values["installation"] | renamed)

    @property
    def tagger(self) -> dict[str, Any] | None:
        return self._stores.facts.get(TAGGER)

    @property
    def writes_tags(self) -> bool:
        """The first installation to write takes the job."""
        return self.tagger is None or self.tagger["installation"] == self.id

    def claim_if_vacant(self, owner: str) -> None:
        vacancy = self._stores.facts.find(TAGGER)
        if vacancy.value is None:
            early = self._stores.clock.early()
            self._stores.facts.put(vacancy._replace(value=self._claim(owner), clock=early))
            self._stores.clock.tick()

    def hear(self, claims: list[Fact], precedence: int) -> None:
        """Take in a note's claim. Of two that nobody asked for, `precedence` 1 favours theirs."""
        facts = self._stores.facts
        ours = facts.find(TAGGER)
        if ours.value and is_early(ours.clock) and claims and is_early(claims[0].clock):
            if precedence < 0:
                return
            if precedence > 0 and self.writes_tags:
                facts.put(ours._replace(value=None, clock=0))
        facts.merge(claims)

    def take_over(self, owner: str) -> None:
        claim = self._stores.facts.find(TAGGER)
        reading = self._stores.clock.tick()
        self._stores.facts.put(claim._replace(value=self._claim(owner), clock=reading))

    def _claim(self, owner: str) -> dict[str, str]:
        return {"installation": self.id, "computer": self.computer, "owner": owner}


def _machine_secret() -> bytes:
    path = home() / "machine-id"
    with explained(path):
        if not path.exists() or not path.stat().st_size:
            path.write_text(secrets.token_hex(16))
        return path.read_bytes()
