import csv
import io
import json
import os
import subprocess
import sys

import pytest

from tests.service.harness import PROGRAM


def test_a_placement_is_exact_and_survives_rearranging(isle, file, items):
    key, content = items[0]["key"], file.read_bytes()
    assert isle("place", key, -0.25, 1e-3, "--file", file).status == 0
    assert isle("--file", file, "rearrange").status == 0
    paper = isle.papers("--file", file)[key]
    assert (paper["x"], paper["y"], paper["placed"]) == (-0.25, 0.001, True)
    assert set(paper) == {"key", "title", "x", "y", "region", "placed"}
    assert file.read_bytes() == content


def test_undo_reaches_back_to_an_earlier_command(isle, file, items):
    before = isle.papers("--file", file)
    isle("place", items[0]["key"], 2, 2, "--file", file)
    assert "place" in isle("undo", "--file", file).out
    assert isle.papers("--file", file) == before


def test_an_export_restores_the_map_in_another_home(isle, file, items, tmp_path, monkeypatch):
    isle("place", items[0]["key"], 0.3, 0.4, "--file", file)
    before, backup = isle.papers("--file", file), tmp_path / "backup.json"
    isle("export", "--file", file, "-o", backup)
    monkeypatch.setenv("ZOTERO_ISLE_HOME", str(tmp_path / "Zoë's new home"))
    assert "1 placement" in isle("import", backup, "--file", file).out
    assert isle.papers("--file", file) == before


def test_the_other_formats_list_every_paper(isle, file, items):
    rows = list(csv.DictReader(io.StringIO(isle("export", "--format", "csv", "--file", file).out)))
    assert {row["key"] for row in rows} == {item["key"] for item in items}
    outline = isle("export", "--format", "markdown", "--file", file).out
    assert outline.count("\n- ") == len(items)


def test_the_published_method_draws_another_map(isle, file, tmp_path, monkeypatch):
    default = isle.papers("--file", file)
    monkeypatch.setenv("ZOTERO_ISLE_HOME", str(tmp_path / "other"))
    published = isle.papers("--file", file, "--method", "paper")
    assert published.keys() == default.keys()
    assert published != default
    assert "method        isle" in isle("settings", "--file", file).out


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["place", "NOSUCHKEY", 0, 0], "export"),
        (["place", "KEY", "nan", 0], "ordinary numbers"),
        (["import", "no such file"], "not a file"),
        (["export", "-o", "no such folder/map.json"], "check the path"),
        (["sync", "--web"], "leave out"),
        (["clean"], "never written"),
    ],
)
def test_mistakes_get_one_sentence(isle, file, arguments, advice):
    assert isle(*arguments, "--file", file).failed_with(advice)


def test_an_export_never_replaces_the_library(isle, file):
    content = file.read_bytes()
    assert isle("export", "--file", file, "-o", file).failed_with("library itself")
    assert file.read_bytes() == content


@pytest.mark.parametrize("command", ["sync", "status", "export"])
def test_a_mistyped_file_is_named(isle, tmp_path, command):
    assert isle(command, "--file", tmp_path / "libary.bib").failed_with("libary.bib")


def test_names_stay_text_in_the_terminal(isle, tmp_path, items):
    path = tmp_path / "library.json"
    path.write_text(json.dumps({"name": "[red]Mine[/x] :smile: \x1b[2J", "items": items}))
    printed = isle("sync", "--file", path).out
    assert "[red]Mine[/x] :smile:" in printed
    assert "\x1b" not in printed


def test_a_console_that_is_not_utf8_loses_nothing_from_an_export(tmp_path, items):
    path = tmp_path / "書籍.json"
    path.write_text(json.dumps([items[0] | {"title": "情報 Ünïcode"}]))
    env = os.environ | {"PYTHONIOENCODING": "cp1252", "PYTHONUTF8": "0"}

    def run(*arguments):
        return subprocess.run([*PROGRAM, *arguments], env=env, capture_output=True, check=True)

    assert json.loads(run("export", "--file", path).stdout)["papers"][0]["title"] == "情報 Ünïcode"
    assert b"1 paper" in run("status", "--file", path).stdout


@pytest.mark.parametrize("arguments", [["--help"], ["status"]])
def test_help_and_status_import_nothing_heavy(isle, file, arguments):
    isle("sync", "--file", file)
    command = [sys.executable, "-X", "importtime", *PROGRAM[1:], *arguments, "--file", file]
    ran = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in ran.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"numpy", "scipy", "sklearn", "torch", "fastapi", "pyzotero", "requests"}
