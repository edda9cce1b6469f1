"""Sentence vectors of titles and abstracts, each computed once."""

import ctypes
import hashlib
import logging
import os
import threading
import time
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Protocol

import numpy as np
from numpy.typing import NDArray

from zotero_isle.graph.encoder_choice import is_foreign
from zotero_isle.graph.encoder_files import ENGLISH, MULTILINGUAL, Model, model_folder
from zotero_isle.library.paper import Paper

if TYPE_CHECKING:
    from zotero_isle.graph.encoder import Encoder

Text = tuple[str, str]  # title and abstract
Vector = NDArray[np.float16]

WIDTH = 384
CHUNK = 512  # texts between two saves and progress reports
RETRY_SECONDS = 600
FOREIGN_SHARE = 0.2
FOREIGN_MARGIN = 0.08
_NO_ROWS = np.empty((0, WIDTH), np.float32)

log = logging.getLogger(__name__)


class VectorCache(Protocol):
    """Vectors that outlast the process, by model name and digest of the text."""

    def read(self, model: str, digests: Collection[bytes]) -> Mapping[bytes, bytes]: ...

    def write(self, model: str, vectors: Mapping[bytes, bytes]) -> None: ...


class TextVectors:
    """Safe to share between threads and libraries. `notify` hears of a download or a failure."""

    def __init__(
        self, cache: VectorCache | None = None, notify: Callable[[str], None] = log.warning
    ) -> None:
        self.notify = notify
        self._cache = cache
        self._known: dict[Model, dict[Text, Vector]] = {ENGLISH: {}, MULTILINGUAL: {}}
        self._foreign: dict[Text, bool | None] = {}
        self._encoders: dict[Model, Encoder] = {}
        self._retry_at: dict[Model, float] = {}
        self._loading = threading.Lock()
        self._last: tuple[Model, list[Text], NDArray[np.float32]] = ENGLISH, [], _NO_ROWS

    def of(self, papers: Sequence[Paper]) -> NDArray[np.float32] | None:
        """A unit row per paper, zero for one with no text. None if no encoder can be had."""
        texts = _texts(papers)
        if not texts or _switched_off():
            return None
        model = self._model_for(texts)
        if not self._fill(model, texts):
            return None
        # An import adds to the end of the list, so the last answer is most of this one.
        last_model, last_texts, rows = self._last
        if model != last_model or texts[: len(last_texts)] != last_texts:
            rows = _NO_ROWS
        if added := [self._known[model][text] for text in texts[len(rows) :]]:
            rows = np.concatenate([rows, np.array(added)], dtype=np.float32)
        self._last = model, texts, rows
        return rows

    def ready(self, papers: Sequence[Paper]) -> bool:
        """Whether `of` has all these vectors at hand."""
        texts = _texts(papers)
        return not _switched_off() and not self._missing(self._model_for(texts), texts)

    def fill(
        self,
        papers: Sequence[Paper],
        progress: Callable[[int, int], None] | None = None,
    ) -> bool:
        """Compute what is missing, telling `progress` (done, total). True once all is there."""
        texts = _texts(papers)
        if _switched_off():
            return False
        return self._fill(self._model_for(texts), texts, progress)

    def release(self) -> None:
        """Free the encoder's memory. It is loaded again when next needed."""
        if self._encoders:
            self._encoders = {}
            with suppress(AttributeError, OSError, TypeError):  # only glibc has to be asked
                ctypes.CDLL(None).malloc_trim(0)

    def _model_for(self, texts: Sequence[Text]) -> Model:
        for text in set(texts).difference(self._foreign):
            self._foreign[text] = is_foreign(*text)
        verdicts = [self._foreign[text] for text in texts]
        share = verdicts.count(True) / max(1, len(texts) - verdicts.count(None))
        models = [MULTILINGUAL, ENGLISH] if share > FOREIGN_SHARE else [ENGLISH, MULTILINGUAL]
        if abs(share - FOREIGN_SHARE) < FOREIGN_MARGIN:
            # Near the line, keep the encoder in use, or one import could cost a whole new encoding.
            for model in sorted(models, key=lambda each: -len(self._known[each].keys() & texts)):
                if len(self._missing(model, texts)) < len(set(texts)) / 2:
                    return model
        return models[0]

    def _missing(self, model: Model, texts: Sequence[Text]) -> list[Text]:
        known = self._known[model]
        known[("", "")] = np.zeros(WIDTH, np.float16)
        missing = list(dict.fromkeys(text for text in texts if text not in known))
        if missing and self._cache:
            wanted = {_digest(text): text for text in missing}
            for digest, stored in self._cache.read(model.name, wanted).items():
                if len(stored) == WIDTH * 2:
                    known[wanted[digest]] = np.frombuffer(stored, np.float16)
        return [text for text in missing if text not in known]

    def _fill(
        self,
        model: Model,
        texts: Sequence[Text],
        progress: Callable[[int, int], None] | None = None,
    ) -> bool:
        # Like lengths make full batches.
        missing = sorted(self._missing(model, texts), key=lambda text: len(text[0]) + len(text[1]))
        for start in range(0, len(missing), CHUNK):
            if progress:
                progress(len(texts) - len(missing) + start, len(texts))
            if not (encoder := self._encoder(model)):
                return False
            chunk = missing[start : start + CHUNK]
            # Rounded as they are stored, so that a restart finds the very same vectors.
            found = dict(zip(chunk, encoder.encode(chunk).astype(np.float16), strict=True))
            self._known[model].update(found)
            if self._cache:
                self._cache.write(model.name, {_digest(t): v.tobytes() for t, v in found.items()})
        if progress:
            progress(len(texts), len(texts))
        return True

    def _encoder(self, model: Model) -> "Encoder | None":
        with self._loading:
            encoder = self._encoders.get(model)
            if not encoder and time.monotonic() >= self._retry_at.get(model, 0):
                if encoder := self._load(model):
                    self._encoders[model] = encoder
                else:
                    self._retry_at[model] = time.monotonic() + RETRY_SECONDS
            return encoder

    def _load(self, model: Model) -> "Encoder | None":
        remedy = "It will be downloaded when Hugging Face can be reached."
        try:
            folder = model_folder(model, self.notify)
            from zotero_isle.graph.encoder import Encoder

            remedy = f"Delete {folder.parents[1]} to have it downloaded again."
            return Encoder(model, folder)
        except Exception as error:  # the hub and each file's reader raise kinds of their own
            log.debug("The text model failed to load", exc_info=True)
            self.notify(
                f"The text model is not available ({type(error).__name__}), so the map goes by "
                f"words, authors and venues alone. {remedy}"
            )
            return None


def _switched_off() -> bool:
    return os.environ.get("ZOTERO_ISLE_VECTORS", "").strip().lower() == "off"


def _texts(papers: Sequence[Paper]) -> list[Text]:
    return [(paper.title, paper.abstract) for paper in papers]


def _digest(text: Text) -> bytes:
    return hashlib.blake2b("\0".join(text).encode(errors="replace"), digest_size=16).digest()
