"""Papers by the terms that a reader would recognise: phrases, tags, collections and authors."""

from collections.abc import Mapping
from typing import Literal

import numpy as np
from scipy import sparse

from zotero_isle.topics.names import Namer
from zotero_isle.topics.phrases import Numbers, Scores

Kind = Literal["words", "phrases", "tags", "authors"]

COHESIVE = 0.16  # from here a word has a subject


class Vocabulary:
    """The namer's lexicon must have every paper. A term counts as often as its kind `repeats`."""

    def __init__(self, namer: Namer, repeats: Mapping[Kind, float]) -> None:
        self._phrases, filing, size = namer.lexicon.phrases, namer.filing, len(namer.relations)
        is_word = self._phrases.length == 1
        self._phrase_ids = np.flatnonzero(namer.quality >= np.where(is_word, 0.02, 0.3))
        headings = [
            number
            for number, heading in enumerate(filing.headings)
            if heading.kind != "venue" and 2 <= filing.sizes[number] <= size / 2 + 1
        ]
        self._headings = [filing.headings[number] for number in headings]
        kinds: list[Kind] = ["words" if one else "phrases" for one in is_word[self._phrase_ids]]
        kinds += ["authors" if heading.kind == "author" else "tags" for heading in self._headings]
        emphasis = np.array([repeats.get(kind, 1.0) for kind in kinds])
        self.readable = emphasis * np.append(namer.quality[self._phrase_ids], [0.6] * len(headings))

        found = sparse.hstack(
            [self._phrases.weights[:, self._phrase_ids], filing.members[:, headings] * 0.5], "csr"
        )
        # A word that papers of every kind use, such as "lose", is no link between two of them.
        words = np.flatnonzero(is_word[self._phrase_ids])
        emphasis[words] *= np.sqrt(
            np.clip(cohesion(namer, self._phrase_ids[words]) / COHESIVE, 0.15, 1)
        )
        idf = np.log((size + 1) / np.bincount(found.indices, minlength=len(kinds)))
        self.counts = sparse.csr_array(
            (found.data * (emphasis * idf)[found.indices], found.indices, found.indptr), found.shape
        )
        self.counts.eliminate_zeros()
        # As if each paper had one more, rare term: else two that are called "Russia" are twins.
        length = np.sqrt(self.counts.power(2).sum(axis=1) + np.log(size / 2 + 1) ** 2)
        self.weights = sparse.csr_array(sparse.diags_array(1 / length) @ self.counts)

    def text(self, term: int) -> str:
        if term < len(self._phrase_ids):
            return self._phrases.text(self._phrase_ids[term])
        return self._headings[term - len(self._phrase_ids)].name


def cohesion(namer: Namer, phrases: Numbers) -> Scores:
    """For each phrase, the mean similarity of two papers that have it."""
    relations = namer.relations
    paper, phrase = namer.lexicon.phrases.counts[:, phrases].nonzero()
    row = namer.present_rows[paper]
    cells = phrase[row >= 0], row[row >= 0]
    having = sparse.csr_array(
        (np.ones(len(cells[0]), np.float32), cells), (len(phrases), len(relations))
    )
    total, count = having @ relations.convolved, having.sum(axis=1)
    return (np.einsum("ij,ij->i", total, total) - count) / np.maximum(count * (count - 1), 1)
