"""A BERT sentence encoder, run from its weights: `transformers` takes seconds just to import."""

import json
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors import safe_open
from torch import Tensor
from torch.nn import functional

from zotero_isle.graph.encoder_files import WEIGHTS, Model
from zotero_isle.graph.encoder_input import Reader

WORDS = "embeddings.word_embeddings.weight"
HEAD_WIDTH = 32
BATCH_TOKENS = 512
HEIGHT_STEP = 32


def fastest_type() -> torch.dtype:
    """bfloat16 is several times faster where the CPU has it, and several times slower elsewhere."""
    native = getattr(torch.cpu, "get_capabilities", dict[str, bool])().get("avx512_bf16")
    return torch.bfloat16 if native else torch.float32


class Encoder:
    def __init__(self, model: Model, folder: Path, number_type: torch.dtype | None = None) -> None:
        self._reader, self._path = Reader(model, folder), folder / WEIGHTS
        self._type = number_type or fastest_type()
        with safe_open(self._path, "pt") as file:
            names = [name for name in list(file.keys()) if name != WORDS]
            self._weights = {name: file.get_tensor(name).to(self._type) for name in names}
        self._depth = sum(name.endswith("query.weight") for name in names)
        self._width = len(self._weights["embeddings.LayerNorm.bias"])

    def encode(self, texts: Sequence[tuple[str, str]]) -> NDArray[np.float32]:
        """A unit vector for each title and abstract."""
        return self.encode_tokens([self._reader.tokens(*text) for text in texts])

    @torch.inference_mode()
    def encode_tokens(self, tokens: Sequence[Sequence[int]]) -> NDArray[np.float32]:
        used = np.array(sorted(set(chain.from_iterable(tokens))))
        words = self._word_vectors(used)
        lengths = np.array([len(ids) for ids in tokens])
        vectors = np.empty((len(tokens), self._width), np.float32)
        for length in np.unique(lengths):  # texts of one length need no padding and no mask
            rows, step = np.flatnonzero(lengths == length), BATCH_TOKENS // length
            for batch in np.split(rows, range(step, len(rows), step)):
                ids = np.searchsorted(used, [tokens[row] for row in batch])
                vectors[batch] = self._forward(words[torch.from_numpy(ids)])
        return vectors

    def _word_vectors(self, ids: NDArray[np.intp]) -> Tensor:
        """Read row by row: mapping the multilingual table would hold 380 MB of memory."""
        table = np.empty((len(ids), self._width), "<f4")
        with self._path.open("rb", buffering=0) as file:
            header = json.loads(file.read(int.from_bytes(file.read(8), "little")))
            start = file.tell() + header[WORDS]["data_offsets"][0]
            for row, token in zip(table, ids.tolist(), strict=True):
                file.seek(start + token * row.nbytes)
                file.readinto(row.data)
        return torch.from_numpy(table).to(self._type)

    def _forward(self, words: Tensor) -> NDArray[np.float32]:
        positions = self._weights["embeddings.position_embeddings.weight"][: words.shape[1]]
        segment = self._weights["embeddings.token_type_embeddings.weight"][0]
        states = self._norm(_padded(words + positions + segment), "embeddings")
        for layer in range(self._depth):
            states = self._layer(states, words.shape[:2], f"encoder.layer.{layer}")
        return functional.normalize(_texts(states, words.shape[:2]).mean(1), dim=1).numpy()

    def _layer(self, states: Tensor, shape: torch.Size, name: str) -> Tensor:
        query, key, value = (
            _texts(self._linear(states, f"{name}.attention.self.{part}"), shape)
            .unflatten(2, (-1, HEAD_WIDTH))
            .transpose(1, 2)
            for part in ("query", "key", "value")
        )
        heard = functional.scaled_dot_product_attention(query, key, value).transpose(1, 2)
        heard = _padded(heard.flatten(2).to(self._type))
        heard = self._linear(heard, f"{name}.attention.output.dense")
        states = self._norm(states + heard, f"{name}.attention.output")
        inner = functional.gelu(self._linear(states, f"{name}.intermediate.dense"))
        return self._norm(states + self._linear(inner, f"{name}.output.dense"), f"{name}.output")

    def _linear(self, states: Tensor, name: str) -> Tensor:
        weight, bias = self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]
        return functional.linear(states, weight, bias)

    def _norm(self, states: Tensor, name: str) -> Tensor:
        weight, bias = (self._weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return functional.layer_norm(states, weight.shape, weight, bias, eps=1e-12)


def _padded(texts: Tensor) -> Tensor:
    """A row for each token, in one of a few heights: torch keeps a kernel for each height."""
    tokens = texts.flatten(0, 1)
    return functional.pad(tokens, (0, 0, 0, -len(tokens) % HEIGHT_STEP))


def _texts(tokens: Tensor, shape: torch.Size) -> Tensor:
    return tokens[: shape.numel()].unflatten(0, shape).float()
