"""Suggestions for held-out imports: python -m benchmarks.suggestions LIBRARY ...

All of a library's collections are learned, as its owner left them. One without collections is only
timed, with its 3,000 commonest title words as labels. Times are processor seconds, without vectors.
"""

import argparse
import random
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

from zotero_isle.graph.relations import Relations
from zotero_isle.graph.terms import stop_words, terms
from zotero_isle.library.files import read_library
from zotero_isle.tagging.tagger import Tagger

HELD_OUT, WORD_LABELS = 0.08, 3000
COLUMNS = "Library|Papers|Labels|Predictable|Learning|One paper|Sure|Of those, right|First is right"


def filed_by_words(papers):
    stop = stop_words([paper.title for paper in papers])
    words = [sorted(set(terms(paper.title, stop))) for paper in papers]
    common = dict(Counter(word for title in words for word in title).most_common(WORD_LABELS))
    filings = (tuple(word for word in title if word in common) for title in words)
    return [replace(p, collections=filing) for p, filing in zip(papers, filings, strict=True)]


def measure(library, size, newest):
    papers = random.Random(0).sample(library.papers, min(size, len(library.papers)))
    papers = [replace(paper, tags=tuple(t for t in paper.tags if t.automatic)) for paper in papers]
    papers = papers if library.collections else filed_by_words(papers)
    if newest:
        papers.sort(key=lambda paper: paper.date_added, reverse=True)
    count = int(HELD_OUT * len(papers))
    new, old = papers[:count], papers[count:]
    relations = Relations(old)
    tagger, start = Tagger(relations), time.process_time()
    tagger.prepare()
    learning = time.process_time() - start
    tagger = tagger.updated(relations.updated(old + [replace(p, collections=()) for p in new]))
    start = time.process_time()
    found = {paper: tagger.suggest(paper.key) for paper in new}
    asking = (time.process_time() - start) / count
    sure = [each.value in p.collections for p in new for each in found[p] if each.sure]
    first = [bool(found[p]) and found[p][0].value in p.collections for p in new if p.collections]
    labels = {label for paper in old for label in paper.collections}
    cells = [
        library.name,
        *(f"{len(x):,}" for x in (papers, labels, tagger.predictable("collection"))),
    ]
    cells += [f"{learning:.1f} s", f"{asking * 1000:.0f} ms"]
    quality = [str(len(sure)), str(sum(sure)), f"{sum(first) / len(first):.0%}"]
    return cells + (quality if library.collections else [""] * 3)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("libraries", nargs="+", type=Path, metavar="LIBRARY")
    parser.add_argument("--size", type=int, default=10_000, help="the most records of each")
    parser.add_argument("--newest", action="store_true", help="hold out the last to be added")
    options, columns = parser.parse_args(), COLUMNS.split("|")
    for cells in (columns, ["---"] * len(columns)):
        print(f"| {' | '.join(cells)} |")
    for path in options.libraries:
        cells = measure(read_library(path), options.size, options.newest)
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
