import pytest
from hypothesis import Phase, settings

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
