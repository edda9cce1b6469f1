"""What the encoder reads of a record: its title, and a little of its abstract.

The encoder's time grows with the tokens that it reads. The English one maps a library as well from
the abstract's most telling words as from its first 128 tokens. The multilingual one does better
with the opening, as it stands.
"""

import math
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from sentencepiece import SentencePieceProcessor
from tokenizers import Tokenizer

from zotero_isle.graph.encoder_files import Model

Word = tuple[int, ...]

MOST_TITLE_TOKENS = 48
MOST_CHARACTERS = 1500


class WordPieces:
    """BERT's vocabulary."""

    start, end = 101, 102
    common = 2300  # tokens up to this one are punctuation and function words

    def __init__(self, path: Path) -> None:
        tokenizer: Any = Tokenizer.from_str(path.read_text("utf-8"))
        self._tokenizer = tokenizer
        self._continues: dict[int, bool] = {}
        if hasattr(tokenizer, "compile"):  # tokenizers 1.0; transformers still requires 0.x
            tokenizer.padding = tokenizer.truncation = None
            self._tokenizer = tokenizer.compile()
        else:
            tokenizer.no_padding()
            tokenizer.no_truncation()

    def ids(self, text: str) -> list[int]:
        return self._tokenizer.encode(text, add_special_tokens=False).ids

    def excerpt(self, ids: Sequence[int], said: Sequence[int], room: int) -> list[int]:
        """Words that are repeated, rare and short, in their own order."""
        counts, common = Counter(self._words(ids)), self.common
        for word in self._words(said):
            del counts[word]

        def worth(word: Word) -> float:
            # The vocabulary is numbered from the most frequent token to the rarest.
            return counts[word] ** 0.7 * math.log(max(word) / common) / math.sqrt(len(word))

        kept = set()
        for word in sorted((w for w in counts if max(w) > common), key=worth, reverse=True):
            if len(word) <= room:
                kept.add(word)
                room -= len(word)
        return [token for word in counts if word in kept for token in word]

    def _words(self, ids: Sequence[int]) -> list[Word]:
        for token in set(ids).difference(self._continues):
            self._continues[token] = self._tokenizer.id_to_token(token).startswith("##")
        words: list[Word] = []
        for token in ids:
            if words and self._continues[token]:
                words[-1] += (token,)
            else:
                words.append((token,))
        return words


class SentencePieces:
    """XLM-R's vocabulary, which takes 50 MB in SentencePiece and 300 MB in `tokenizers`."""

    start, end, unknown = 0, 2, 3  # its other ids are one above SentencePiece's

    def __init__(self, path: Path) -> None:
        self._processor = SentencePieceProcessor(model_proto=path.read_bytes())

    def ids(self, text: str) -> list[int]:
        return [token + 1 if token else self.unknown for token in self._processor.encode(text)]

    def excerpt(self, ids: Sequence[int], said: Sequence[int], room: int) -> list[int]:
        return list(ids[:room])


class Reader:
    def __init__(self, model: Model, folder: Path) -> None:
        path = folder / model.vocabulary
        self._model = model
        self._vocabulary = WordPieces(path) if path.suffix == ".json" else SentencePieces(path)

    def tokens(self, title: str, abstract: str) -> list[int]:
        opening = self._ids(f"{title}.")[:MOST_TITLE_TOKENS] if title else []
        room = self._model.tokens - len(opening)
        has_more = abstract and room > 0
        rest = self._vocabulary.excerpt(self._ids(abstract), opening, room) if has_more else []
        return [self._vocabulary.start, *opening, *rest, self._vocabulary.end]

    def _ids(self, text: str) -> list[int]:
        whole = text[:MOST_CHARACTERS].encode(errors="replace").decode()  # no lone surrogates
        return self._vocabulary.ids(whole)
