"""The paper's four findings, for both methods: python -m benchmarks.findings LIBRARY ...

Prints a table, and draws learning curves (with matplotlib). Curves are kept in `--results`, so
a run can be resumed or extended.
"""

import argparse
import json
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np

from benchmarks.findings_desks import DESKS, HELD_OUT, lay_out
from benchmarks.findings_report import PATHS, STEPS, draw, table
from zotero_isle.graph.kinds import KINDS
from zotero_isle.graph.relations import Relations
from zotero_isle.graph.vectors import TextVectors
from zotero_isle.isle.default import Isle
from zotero_isle.isle.method import Layout
from zotero_isle.isle.paper.method import PaperIsle
from zotero_isle.isle.sites import Sites
from zotero_isle.library.files import read_library


class LinearIsle(Isle):
    """The default has no decoder. Its nearest thing to an inner product is to regress x and y."""

    def rearrange(self, layout):
        ridge = self.knowledge.learner(Sites.natural(layout)).ridge
        anchors, rows = layout.xy[ridge.anchors], np.arange(len(layout.xy))
        xy = anchors.mean(axis=0) + ridge.predict(rows, anchors - anchors.mean(axis=0))
        return Layout(xy, xy, layout.placed, layout.pull)


def only(relations, path):
    return relations.without(name for name, kind in KINDS.items() if kind.shown != path)


def variants(method, relations, seed):
    if method == "paper":
        make = partial(PaperIsle, relations, seed)
        return {
            "whole": make,
            "one set of weights": partial(make, clusters=1),
            "inner product": partial(make, decoder="inner-product"),
            **{path: partial(make, paths=(path,)) for path in PATHS},
        }
    return {
        "whole": partial(Isle, relations, seed),
        "one set of weights": partial(Isle, relations, seed, per_region=False),
        "inner product": partial(LinearIsle, relations, seed),
        **{path: partial(Isle, only(relations, path), seed) for path in PATHS},
    }


def placing(desk, rows):
    placed = np.isin(np.arange(len(desk.xy)), rows)
    xy = np.where(placed[:, None], desk.xy, np.nan)
    return Layout(xy, xy.copy(), placed, np.zeros(len(xy)))


def asked_order(method, desk, pool):
    """The last step places the whole pool, so the questions matter only until the one before."""
    order = []
    while len(order) < STEPS[-2]:
        order.append(method.ask(placing(desk, order), np.setdiff1d(pool, order)))
    return [*order, *np.setdiff1d(pool, order)]


def curves(method, desk, vectors, seed):
    def curve(make, order):
        return [desk.recall(make().rearrange(placing(desk, order[:step])).xy) for step in STEPS]

    makers = variants(method, Relations(desk.papers, (), vectors), seed)
    pool = np.arange(len(desk.papers) - HELD_OUT)
    found = {name: curve(make, pool) for name, make in makers.items()}
    return found | {"active": curve(makers["whole"], asked_order(makers["whole"](), desk, pool))}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("libraries", nargs="+", type=Path, metavar="LIBRARY")
    parser.add_argument("--trials", type=int, default=6, help="for each library and kind of desk")
    parser.add_argument(
        "--methods", nargs="+", choices=["paper", "isle"], default=["paper", "isle"]
    )
    parser.add_argument("--results", type=Path, default=Path("findings.json"))
    parser.add_argument("--figure", type=Path, default=Path("findings.png"))
    options, vectors = parser.parse_args(), TextVectors()
    results = json.loads(options.results.read_text()) if options.results.exists() else {}
    libraries = [read_library(path) for path in options.libraries]
    trials = product(range(options.trials), enumerate(libraries), enumerate(DESKS), options.methods)
    for trial, (number, library), (kind_number, kind), method in trials:
        done = results.setdefault(method, {}).setdefault(kind, {})
        if (name := f"{library.name} {trial}") not in done:
            desk = lay_out(
                library.papers, kind, np.random.default_rng([trial, number, kind_number])
            )
            found = vectors.of(desk.papers) if method == "isle" else None
            done[name] = curves(method, desk, found, trial)
            options.results.write_text(json.dumps(results))
    print(table(results))
    draw(results, options.figure)


if __name__ == "__main__":
    main()
