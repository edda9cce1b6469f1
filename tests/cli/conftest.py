import io
import json
import sys
from typing import NamedTuple

import pytest

from tests.libraries import planted_library
from zotero_isle.cli import main


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    def failed_with(self, *words):
        """One sentence on standard error, and a failing exit."""
        assert self.status == 1, self
        assert len(self.err.splitlines()) == 1, self.err
        return all(word in self.err for word in words)


@pytest.fixture
def isle(monkeypatch, capfd):
    """Runs the command line in this process."""

    def run(*arguments, typed=""):
        monkeypatch.setattr(sys, "argv", ["zotero-isle", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        with pytest.raises(SystemExit) as exit_:
            main()
        return Ran(exit_.value.code or 0, *capfd.readouterr())

    run.papers = lambda *options: {
        p["key"]: p for p in json.loads(run("export", *options).out)["papers"]
    }
    return run


@pytest.fixture
def items():
    return planted_library(4, 9)[0]


@pytest.fixture
def file(tmp_path, items):
    path = tmp_path / "Bücher und 書籍" / "my library.json"
    path.parent.mkdir()
    path.write_text(json.dumps(items))
    return path
