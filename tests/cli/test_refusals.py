"""Input past the real limits is refused by a process that has little memory and time."""

import gzip
import os
import subprocess
import sys

import pytest

from zotero_isle.library import limits
from zotero_isle.store import bounded, export

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the caps")

MOST_MEMORY, MOST_CPU_SECONDS = 2**30, 30
CAPPED = f"""
import resource, runpy
resource.setrlimit(resource.RLIMIT_DATA, ({MOST_MEMORY}, {MOST_MEMORY}))
resource.setrlimit(resource.RLIMIT_CPU, ({MOST_CPU_SECONDS}, {MOST_CPU_SECONDS}))
runpy.run_module("zotero_isle", run_name="__main__")
"""
RECORDS, FIELD = limits.MAX_RECORDS + 1, limits.MAX_FIELD_LENGTH + 1
LIBRARIES = {
    "4 GB unpacked": (lambda: gzip.compress(b" " * 2**24) * 256, "bytes, unpacked"),
    "doubling strings": (lambda: b"@string{a = {xx}}" + b"@string{a = a # a}" * 60, "more than"),
    "records": (lambda: b"@book{k, title={T}}\n" * RECORDS, "200,000"),
    "values": (lambda: b"[" + b"[]," * limits.MAX_VALUES + b"[]]", "16,000,000"),
    "field": (lambda: b"@book{k, title={%b}}" % (b"x" * FIELD), "1,000,000"),
    "braces": (lambda: b"@book{k, title=%b}" % (b"{" * 10**5 + b"}" * 10**5), "line 1"),
    "brackets": (lambda: b"[" * 10**6 + b"]" * 10**6, "line 1"),
}


def refusal(*arguments):
    command = [sys.executable, "-c", CAPPED, *map(str, arguments)]
    env = os.environ | {"OPENBLAS_NUM_THREADS": "1"}  # each thread reserves memory
    ran = subprocess.run(command, capture_output=True, text=True, env=env)
    assert (ran.returncode, len(ran.stderr.splitlines())) == (1, 1), ran.stderr
    return ran.stderr


@pytest.mark.parametrize("name", LIBRARIES)
def test_a_library_file(tmp_path, name):
    content, reason = LIBRARIES[name]
    (path := tmp_path / "library.bib").write_bytes(content())
    assert reason in refusal("sync", "--file", path)


def test_an_export_of_4_gb(tmp_path, file):
    (path := tmp_path / "export.json").touch()
    os.truncate(path, 2**32)
    assert f"{export.MOST_BYTES >> 20} MB" in refusal("import", path, "--file", file)


def test_an_export_of_empty_lists(tmp_path, file):
    (path := tmp_path / "export.json").write_bytes(b"[" + b"[]," * 8 * bounded.MOST_CONTAINERS)
    assert "more entries" in refusal("import", path, "--file", file)
