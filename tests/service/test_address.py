from pathlib import Path

import pytest

from zotero_isle.service import address
from zotero_isle.service.address import Address, published

OLD, NEW = (Address(f"http://127.0.0.1:{port}", "token", "1") for port in (1, 2))


@pytest.fixture
def being_read(tmp_path, monkeypatch):
    """As on Windows, the published file cannot be replaced for this many attempts."""
    OLD.publish(tmp_path)
    monkeypatch.setattr(address, "RETRY_SECONDS", 0)
    refusals, replace = [], Path.replace

    def refusing(path, target):
        if refusals:
            raise refusals.pop()
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", refusing)
    return lambda attempts: refusals.extend([PermissionError()] * attempts)


def test_publishing_waits_for_a_reader(tmp_path, being_read):
    being_read(3)
    NEW.publish(tmp_path)
    assert published(tmp_path) == NEW


def test_publishing_gives_up_without_leaving_a_token_behind(tmp_path, being_read):
    being_read(1000)
    with pytest.raises(PermissionError):
        NEW.publish(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == [address.FILE_NAME]
