#!/usr/bin/env python3
"""Run zotero-isle from a checkout, after setting up all that it needs in `.venv`.

python isle.py [ARGUMENTS]        the same as `zotero-isle [ARGUMENTS]`
python isle.py test [ARGUMENTS]   the tests; any arguments go to pytest
"""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PIP = [str(PYTHON), "-m", "pip", "install", "--quiet"]
CPU_INDEX = "https://download.pytorch.org/whl/cpu"


def run(*command: str) -> None:
    # Set-up talks on stderr, because stdout may be an export on its way to a file.
    if code := subprocess.call(command, cwd=ROOT, stdout=sys.stderr):
        sys.exit(code)


def succeeds(*command: str) -> bool:
    return subprocess.run(command, capture_output=True).returncode == 0


def install_cpu_torch() -> None:
    """On Linux, PyPI's torch is a CUDA build of several gigabytes that would go unused."""
    if sys.platform != "linux" or succeeds(str(PYTHON), "-m", "pip", "show", "torch"):
        return
    sources = (["--no-index"], ["--index-url", CPU_INDEX])  # a wheel at hand comes first
    if not any(succeeds(*PIP, "--no-deps", *source, "torch<3") for source in sources):
        print("No CPU build of torch could be had; taking the larger one.", file=sys.stderr)


def set_up(extra: str = "") -> None:
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = VENV / f"installed{extra}"
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Setting up {VENV}. This takes a few minutes, once.", file=sys.stderr)
    if not PYTHON.exists():
        venv.create(VENV, with_pip=True)
    install_cpu_torch()
    run(*PIP, "--editable", f".{extra}")
    stamp.write_text(wanted)


def test(arguments: list[str]) -> None:
    set_up("[test]")
    if not arguments:
        if npm := shutil.which("npm"):
            run(npm, "test")
        else:
            print("The add-on's unit tests are skipped: they need Node.js 20.", file=sys.stderr)
    pytest = [str(PYTHON), "-m", "pytest", *(arguments or ["-n", "auto", "--maxprocesses", "4"])]
    sys.exit(subprocess.call(pytest, cwd=ROOT))


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("zotero-isle needs Python 3.11 or later. Install one from python.org.")
    if sys.argv[1:2] == ["test"]:
        test(sys.argv[2:])
    set_up()
    command = [str(PYTHON.with_name("zotero-isle")), *sys.argv[1:]]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


if __name__ == "__main__":
    main()
