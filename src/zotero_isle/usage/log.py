"""The record of which papers were used together."""

from collections.abc import Iterable, MutableMapping
from typing import Any

from zotero_isle.errors import IsleError
from zotero_isle.library.paper import Paper
from zotero_isle.usage.classifier import Kind
from zotero_isle.usage.features import Task, Use, View
from zotero_isle.usage.links import Link, Linker, Pair, Verdict

FORMAT = 1
LONG_PAUSE = 30 * 60  # seconds without a view that end a task
MOST_DOCUMENTS = 40  # in a task; paging through a collection would otherwise link everything
READ_SECONDS = 60
MOST_TASKS = 2000  # older ones are dropped

_STATE, _VERDICTS, _TASK = "usage", "usage/verdicts", "usage/task/"


class UsageLog:
    """Keeps JSON values in `store`, one for each task. It records nothing until it is turned on.

    Given the library's `papers`, the use of a merged duplicate counts for its survivor.
    """

    def __init__(
        self, store: MutableMapping[str, Any] | None = None, papers: Iterable[Paper] = ()
    ) -> None:
        self._store = {} if store is None else store
        self._survivors = {old: paper.key for paper in papers for old in paper.replaces}
        if self._state["format"] > FORMAT:
            raise IsleError("A newer zotero-isle has recorded your use of papers: update this one.")

    @property
    def on(self) -> bool:
        return bool(self._state["on"])

    @property
    def task_count(self) -> int:
        return len(self._task_names())

    def turn(self, on: bool) -> None:
        if on != self.on:
            self._store[_STATE] = self._state | {"on": on, "task": self._state["task"] + 1}

    def record(self, views: Iterable[View]) -> bool:
        """Returns whether a task has ended."""
        if not self.on:
            return False
        ended, task = False, self._stored(self._open_task)
        for view in sorted(views, key=lambda view: view.start):
            use = Use.of(view)
            if task and _starts_another(task, view):
                self._save(task)
                self.new_task()
                ended, task = True, {}
            task[view.key] = task[view.key].joined(use) if view.key in task else use
        self._save(task)
        return ended

    def new_task(self) -> None:
        if self._open_task in self._store:
            self._store[_STATE] = self._state | {"task": self._state["task"] + 1}
            for name in self._task_names()[:-MOST_TASKS]:
                del self._store[name]

    def forget(self) -> None:
        """Erase every task and verdict. Recording stays on or off."""
        for name in [name for name in self._store if name.startswith(f"{_STATE}/")]:
            del self._store[name]
        if _STATE in self._store:
            self._store[_STATE] = self._state | {"task": 0}

    def judge(self, key: str, other: str, linked: bool | None) -> None:
        """Confirm or reject a link, which also teaches the classifier. None withdraws a verdict."""
        if key == other:
            raise IsleError("A paper cannot be linked to itself: choose two.")
        pair = (min(key, other), max(key, other))
        rows = [row for row in self._store.get(_VERDICTS, []) if self._pair(row) != pair]
        if linked is not None:
            kind, uses = self._linker().verdict(pair, linked)
            rows.append([*pair, kind.value, uses and [list(use) for use in uses]])
        self._store[_VERDICTS] = rows

    def used_with(self, key: str) -> list[Link]:
        """A document's links, strongest first."""
        return [link.seen_from(key) for link in self._linker().links(key)]

    def read_keys(self) -> set[str]:
        """The documents that were edited, or in front for a minute in one task."""
        uses = (each for task in self._tasks() for each in task.items())
        return {key for key, use in uses if use.edited or use.seconds >= READ_SECONDS}

    def links(self) -> list[Link]:
        return self._linker().links()

    def strengths(self) -> dict[Pair, float]:
        """For `LibraryMap.use_links`."""
        return {link[:2]: link.strength for link in self.links()}

    @property
    def _state(self) -> dict[str, Any]:
        return self._store.get(_STATE, {"format": FORMAT, "on": False, "task": 0})

    @property
    def _open_task(self) -> str:
        return f"{_TASK}{self._state['task']:09}"

    def _task_names(self) -> list[str]:
        return sorted(name for name in self._store if name.startswith(_TASK))

    def _stored(self, name: str) -> dict[str, Use]:
        return {key: Use(*fields) for key, fields in self._store.get(name, {}).items()}

    def _save(self, task: Task) -> None:
        if task:
            self._store[self._open_task] = {key: list(use) for key, use in task.items()}

    def _merged(self, task: dict[str, Use]) -> Task:
        for old in task.keys() & self._survivors.keys():
            use, key = task.pop(old), self._survivors[old]
            task[key] = task[key].joined(use) if key in task else use
        return task

    def _tasks(self) -> list[Task]:
        return [self._merged(self._stored(name)) for name in self._task_names()]

    def _keys(self, row: list[Any]) -> list[str]:
        return [self._survivors.get(key, key) for key in row[:2]]

    def _pair(self, row: list[Any]) -> Pair:
        return min(self._keys(row)), max(self._keys(row))

    def _linker(self) -> Linker:
        verdicts = {}
        for row in self._store.get(_VERDICTS, []):
            (key, other), kind = self._keys(row), Kind(row[2])
            uses = row[3] and (Use(*row[3][0]), Use(*row[3][1]))
            if key < other:
                verdicts[key, other] = Verdict(kind, uses)
            elif key > other:
                verdicts[other, key] = Verdict(kind.reversed, uses and uses[::-1])
        return Linker(self._tasks(), verdicts)


def _starts_another(task: Task, view: View) -> bool:
    pause = abs(
        view.start - max(use.last for use in task.values())
    )  # the clock may have jumped back
    return pause > LONG_PAUSE or (view.key not in task and len(task) >= MOST_DOCUMENTS)
