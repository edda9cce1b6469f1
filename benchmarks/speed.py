"""The speed table: python -m benchmarks.speed LIBRARY [--size N] [--parts ...]

LIBRARY is any file that `--file` takes. The peers need sentence-transformers, umap-learn and
openTSNE. Each figure comes from a new process with an empty cache; the encoders' weights are
downloaded beforehand. Memory is read from /proc, so it needs Linux.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.speed_service import session, write_library
from benchmarks.speed_zotero import with_zotero
from zotero_isle.graph.vectors import TextVectors
from zotero_isle.library.files import read_library
from zotero_isle.zotero.operations import KEY_ALPHABET

PARTS = ("peers", "zotero", "growth", "worst")
LASSO = 5000
STEPS = {
    "first": "Process start to the first map",
    "finished": "To the finished map with text vectors",
    "drag": "A drag, 95th percentile, 300 placed",
    "import": "Placing one new import",
    "ask": "`ask()`",
    "reopen": "Process start to a known map",
    "export": "Export",
}


def as_items(papers):
    """Shuffled, and as API items, so that a BibTeX file can be loaded into Zotero too."""
    rng = random.Random(0)
    return [
        {
            "key": "".join(rng.choices(KEY_ALPHABET, k=8)),
            "itemType": "journalArticle",
            "title": paper.title,
            "abstractNote": paper.abstract,
            "creators": [
                {"creatorType": "author", "lastName": family, "firstName": given}
                for family, given in paper.creators
            ],
            "publicationTitle": paper.venue,
            "date": str(paper.year or ""),
            "tags": [{"tag": tag.name} for tag in paper.tags],
            "collections": list(paper.collections),
        }
        for paper in rng.sample(papers, len(papers))
    ]


def run_peers(items):
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "benchmarks.speed_peers", write_library(folder, items)]
        return json.loads(subprocess.check_output(command).splitlines()[-1])


def shown(seconds):
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:.1f} s"


def table(title, head, rows):
    lines = [head, ["---"] * len(head), *rows]
    print(f"\n## {title}\n", *(f"| {' | '.join(line)} |" for line in lines), sep="\n", flush=True)


def beside_peers(ours, peers, zotero):
    rows = []
    if peers:
        rows += [
            (STEPS[step], peer, peers[name], ours[step], target)
            for step, peer, name, target in [
                ("first", "MiniLM + UMAP", "map", 10),
                ("finished", "MiniLM + UMAP", "map", 2),
                ("drag", "refitting UMAP", "umap", 65),
                ("import", "openTSNE's `transform`", "transform", 10),
                ("ask", "refitting UMAP", "umap", 65),
            ]
            if step in ours
        ]
    if zotero:
        rows += [
            (
                f"Sync with nothing changed, {how}",
                "`everything(top())`",
                zotero["everything"],
                s,
                20,
            )
            for how, s in [("the request", zotero["sync request"]), ("the command", zotero["sync"])]
        ]
    return [
        [what, peer, shown(theirs), shown(seconds), f"{theirs / seconds:.1f}", str(target)]
        for what, peer, theirs, seconds, target in rows
    ]


def compare(title, names, one, other, target):
    rows = [
        [what, shown(one[step]), shown(other[step]), f"{other[step] / one[step]:.1f}", target]
        for step, what in STEPS.items()
        if step in one
    ]
    memory = [f"{each['memory'] / 1e9:.2f} GB" for each in (one, other)]
    table(title, ["What", *names, "Ratio", "Target"], [*rows, ["Peak memory", *memory, "", ""]])


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("library", type=Path)
    parser.add_argument("--size", type=int, default=10_000, help="records in the main table")
    parser.add_argument("--parts", nargs="*", choices=PARTS, default=PARTS, help="beside our times")
    options = parser.parse_args()
    library = read_library(options.library)
    everything = as_items(library.papers)
    collections = [
        {"key": key, "name": name, "parentCollection": parent or False}
        for key, name, parent in library.collections
    ]
    items = everything[: options.size]
    TextVectors().of(library.papers[:200])  # downloads the encoder

    ours = session(items, collections, LASSO)
    rows = [[what, shown(ours[step])] for step, what in STEPS.items() if step in ours]
    rows.append([f"A drag, {min(LASSO, len(items) // 2):,} placed", shown(ours["crowded drag"])])
    rows.append(["Peak memory", f"{ours['memory'] / 1e9:.2f} GB"])
    zotero = with_zotero(items, collections) if "zotero" in options.parts else None
    if zotero:
        where = "a real Zotero" if os.environ.get("ZOTERO_BIN") else "the test double"
        rows.append([f"From an import to its tag in {where}, slowest", shown(zotero["tagged"])])
    table(f"{len(items):,} records on {os.cpu_count()} cores", ["What", "Ours"], rows)

    peers = run_peers(items) if "peers" in options.parts else None
    if rows := beside_peers(ours, peers, zotero):
        table("Peers", ["What", "Peer", "Peer's time", "Ours", "Times faster", "Target"], rows)
    if "growth" in options.parts:
        tenth = everything[: round(len(everything) / 10)]
        sizes = [f"{len(tenth):,} records", f"{len(everything):,} records"]
        times = [session(each, collections) for each in (tenth, everything)]
        compare("Growth", sizes, *times, "at most 15")
    if "worst" in options.parts:
        varied = items[:LASSO]
        same = {name: varied[0][name] for name in ("creators", "publicationTitle", "date")}
        alike = [item | same | {"creators": same["creators"][:1]} for item in varied]
        times = [session(each, collections) for each in (varied, alike)]
        title = f"{len(varied):,} records by one author, in one venue and year"
        compare(title, ["Varied", "Alike"], *times, "about 1")


if __name__ == "__main__":
    main()
