import numpy as np
import pytest

from tests.double import ZoteroDouble
from tests.libraries import planted_library
from tests.sync.desk import Desk
from zotero_isle.isle import default
from zotero_isle.isle.method import Layout


class ByJournal(default.Isle):
    """One island for each planted field, so that tests can say which tags are due."""

    def __init__(self, relations, *others):
        super().__init__(relations, *others)
        self.venues = [paper.venue for paper in relations.papers]

    def first_layout(self):
        island = np.unique(self.venues, return_inverse=True)[1]
        seat = np.array([self.venues[:row].count(venue) for row, venue in enumerate(self.venues)])
        points = 0.4 * np.exp(1.3j * island) + 0.02 * np.sqrt(seat + 0.5) * np.exp(2.4j * seat)
        return Layout.at_rest(0.5 + np.column_stack([points.real, points.imag]), island)


@pytest.fixture(autouse=True)
def plain_islands(monkeypatch):
    monkeypatch.setattr(default, "Isle", ByJournal)


@pytest.fixture
def planted():
    return planted_library(fields=3, each=10)


@pytest.fixture
def fields(planted):
    return planted[1]


@pytest.fixture
def spy(fields):
    return fields["espionage"][0]


@pytest.fixture
def double(request, planted, monkeypatch):
    with ZoteroDouble(getattr(request, "param", "web"), planted[0]) as double:
        yield double.install(monkeypatch)


@pytest.fixture
def library(double):
    return double.library


@pytest.fixture
def new_desk(tmp_path, double):
    desks = []

    def make(name, source=None):
        desks.append(Desk(tmp_path / name, source or double.source))
        return desks[-1]

    yield make
    for desk in desks:
        desk.close()


@pytest.fixture
def laptop(new_desk):
    """It has made the first write."""
    desk = new_desk("laptop")
    desk.sync(yes=True)
    return desk


@pytest.fixture
def desktop(new_desk, laptop):
    """It has joined the laptop."""
    desk = new_desk("desktop")
    desk.sync()
    laptop.sync()
    return desk
