import pytest

from tests.libraries import planted_library
from zotero_isle import LibraryMap


@pytest.fixture(scope="session")
def planted():
    return planted_library(fields=6, each=20)


@pytest.fixture(scope="session")
def first_state(planted):
    atlas = LibraryMap(planted[0], vectors=None)
    atlas.positions()
    return atlas.state


@pytest.fixture
def atlas(planted, first_state):
    return LibraryMap(planted[0], state=first_state, vectors=None)


@pytest.fixture
def fields(planted):
    return planted[1]
