import pytest
from hypothesis import Phase, settings

from tests.double import ZoteroDouble

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=40,
    database=None,
    phases=[Phase.explicit, Phase.generate],  # shrinking a state machine takes minutes
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    """No test reads or writes the stores of whoever runs it."""
    monkeypatch.setenv("ZOTERO_ISLE_HOME", str(tmp_path / "isle-home"))
    monkeypatch.delenv("ZOTERO_API_KEY", raising=False)
    monkeypatch.setenv("ZOTERO_ISLE_VECTORS", "off")


@pytest.fixture
def collections():
    return []


@pytest.fixture
def zotero(monkeypatch, items, collections):
    """Starts a double of the given kind with the package's `items`, which commands then find."""
    started = []

    def start(mode="local10"):
        started.append(ZoteroDouble(mode, items, collections).__enter__().install(monkeypatch))
        return started[-1]

    yield start
    for double in started:
        double.stop()
