"""Installations to test with, each with a home of its own."""

import copy
import os
from typing import NamedTuple
from unittest.mock import patch

import pytest

from zotero_isle.service.writing import ROUNDS
from zotero_isle.sync.ledger import Written
from zotero_isle.sync.note_format import read_note
from zotero_isle.sync.plan import Plan
from zotero_isle.sync.workspace import Workspace
from zotero_isle.zotero.writer import ApiWriter


class Synced(NamedTuple):
    plan: Plan  # the first
    written: Written


class Desk:
    """One computer. Whatever it does not define is its workspace's."""

    def __init__(self, home, source):
        self.home, self.source, self.workspace = home, source, None
        self.open()

    def __getattr__(self, name):
        return getattr(self.workspace, name)

    def open(self):
        with patch.dict(os.environ, ZOTERO_ISLE_HOME=str(self.home)):
            self.workspace = Workspace(self.source)
        return self

    def restart(self):
        self.close()
        return self.open()

    def lose_sidecar(self):
        self.close()
        self.paths.sidecar.unlink()
        return self.open()

    def pull(self, **options):
        return self.absorb(self.fetch(**options))

    def apply(self, plan):
        begun, outcomes = self.begin(plan), None
        try:
            outcomes = ApiWriter(self.remote).apply(begun.operations)
        finally:
            written = self.finish(begun, outcomes)
        return written

    def sync(self, *, yes=False, dry_run=False, accept=False):
        """The steps of the service's `sync`, without its threads."""
        self.pull(accept=accept)
        self.maps.draw()
        self.ask_again()
        if yes and not dry_run:
            self.consent()
        plan = first = self.plan()
        totals = [Written()]
        while plan and not (dry_run or plan.needs_consent) and len(totals) <= ROUNDS:
            totals.append(self.apply(plan))
            self.pull()
            plan = self.plan()
        return Synced(first, Written(*map(sum, zip(*totals, strict=True))))

    def place(self, key, x, y):
        self.atlas().place({key: (x, y)})
        self.save()

    def rename(self, key, name):
        """The region of this paper."""
        self.atlas().rename_region(self.spot(key).region, name)
        self.save()

    def spot(self, key):
        return self.atlas().spots[key]

    def tag_of(self, key):
        return self.settings.tag_prefix + self.atlas().all_regions[self.spot(key).region].name

    def placements(self):
        return {key: spot[:2] for key, spot in self.atlas().spots.items() if spot.placed}

    def region_names(self):
        return {key: region.name for region in self.atlas().regions() for key in region.keys}

    def asks(self):
        return [question.kind for question in self.questions()]

    def answer(self, kind, choice):
        (question,) = (each for each in self.questions() if each.kind == kind)
        self.reply(question.id, choice)

    def crash_after(self, count):
        """Die with `count` operations of the next plan written, and none of them recorded."""
        self.pull()
        operations = self.begin(self.plan()).operations
        ApiWriter(self.remote).apply(operations[:count])
        self.restart()


def map_notes(library):
    """The HTML of each map note outside the trash."""
    return {key: html for key, html in library.notes().items() if read_note(html)}


def tagged(library, prefix="isle/"):
    """For each paper that has tags with this prefix, their names."""
    found = {
        key: {tag["tag"] for tag in item.get("tags", ()) if tag["tag"].startswith(prefix)}
        for key, item in library.items.items()
    }
    return {key: names for key, names in found.items() if names}


def users_part(items, prefix="isle/"):
    """Items by key, without our tags and notes, and without what any write changes."""
    return {
        key: {
            name: value for name, value in item.items() if name not in ("dateModified", "version")
        }
        | {"tags": sorted(str(t) for t in item.get("tags", ()) if not t["tag"].startswith(prefix))}
        for key, item in copy.deepcopy(items).items()
        if not read_note(item.get("note", ""))
    }


def is_quiet(double, *desks):
    """Whether a sync on each writes nothing."""
    before = len(double.written)
    for desk in desks:
        desk.sync()
    return len(double.written) == before


both_routes = pytest.mark.parametrize("double", ["web", "local10"], indirect=True)
