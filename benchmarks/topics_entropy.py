"""Does leaving out generic terms relate papers better than IDF alone?

    python benchmarks/topics_entropy.py LIBRARY ...

Prints the share of each paper's neighbours that its owner filed with it. The filing is hidden.
"""

import sys
from dataclasses import replace
from pathlib import Path

from zotero_isle.graph.relations import Relations
from zotero_isle.graph.terms import fold, term
from zotero_isle.library.files import read_library
from zotero_isle.topics.lexicon import Lexicon

PERCENTILES = (0, 10, 30)


def prune(relations, percentile):
    """Make stop words of the generic terms."""
    lexicon = Lexicon(relations)
    generic = {lexicon.phrases.terms(word)[0] for word in lexicon.closest_to_random(percentile)}
    spellings = {fold(word) for word in lexicon.phrases.words.spellings if term(word) in generic}
    relations.context.conventions.stop_words |= spellings


def agreement(papers, percentile):
    relations = Relations([replace(paper, collections=(), tags=()) for paper in papers])
    prune(relations, percentile)
    filed = [set(paper.collections) for paper in papers]
    pairs = zip(*relations.neighbours.nonzero(), strict=True)
    together = [bool(filed[a] & filed[b]) for a, b in pairs if filed[a] and filed[b]]
    return sum(together) / len(together)


if __name__ == "__main__":
    print("| Library | " + " | ".join(f"{p}% left out" for p in PERCENTILES) + " |")
    for path in map(Path, sys.argv[1:]):
        papers = read_library(path).papers
        cells = (f"{agreement(papers, percentile):.3f}" for percentile in PERCENTILES)
        print(f"| {path.name.split('.')[0]} | {' | '.join(cells)} |", flush=True)
