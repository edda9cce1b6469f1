"""A BERT sentence encoder, run straight from its weights: `transformers` takes seconds to import."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch.nn import functional

HEAD_WIDTH = 32
BATCH_TOKENS = 1024
MOST_TOKENS = 128


class Encoder:
    def __init__(self, folder: Path) -> None:
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer = tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer
        weights = load_file(folder / "model.safetensors")
        native = getattr(torch.cpu, "get_capabilities", dict)().get("avx512_bf16")
        self._type = torch.bfloat16 if native else torch.float32
        self._weights = {
            name: weight.to(self._type) if name.startswith("encoder") else weight
            for name, weight in weights.items()
        }
        self._depth = sum(name.endswith("query.weight") for name in self._weights)

    def encode(self, texts: Sequence[tuple[str, str]]) -> NDArray[np.float32]:
        """A unit vector for each title and abstract."""
        found = self._tokenizer.encode_batch([f"{title}. {rest[:1500]}" for title, rest in texts])
        tokens = [one.ids[: sum(one.attention_mask)][:MOST_TOKENS] for one in found]
        lengths = np.array([len(ids) for ids in tokens])
        vectors = np.empty((len(texts), 384), np.float32)
        for length in np.unique(lengths):  # texts of one length need no padding and no mask
            rows, step = np.flatnonzero(lengths == length), max(1, BATCH_TOKENS // length)
            for batch in np.split(rows, range(step, len(rows), step)):
                vectors[batch] = self._forward(torch.tensor([tokens[row] for row in batch]))
        return vectors

    @torch.inference_mode()
    def _forward(self, ids: torch.Tensor) -> NDArray[np.float32]:
        states = (
            self._weights["embeddings.word_embeddings.weight"][ids]
            + self._weights["embeddings.position_embeddings.weight"][: ids.shape[1]]
            + self._weights["embeddings.token_type_embeddings.weight"][0]
        )
        states = self._norm(states, "embeddings").to(self._type)
        for layer in range(self._depth):
            states = self._layer(states, f"encoder.layer.{layer}")
        return functional.normalize(states.float().mean(1), dim=1).numpy()

    def _layer(self, states: torch.Tensor, name: str) -> torch.Tensor:
        query, key, value = (
            self._linear(states, f"{name}.attention.self.{part}")
            .unflatten(2, (-1, HEAD_WIDTH))
            .transpose(1, 2)
            for part in ("query", "key", "value")
        )
        heard = functional.scaled_dot_product_attention(query, key, value)
        heard = self._linear(heard.transpose(1, 2).flatten(2), f"{name}.attention.output.dense")
        states = self._norm(states + heard, f"{name}.attention.output")
        inner = functional.gelu(self._linear(states, f"{name}.intermediate.dense"))
        return self._norm(states + self._linear(inner, f"{name}.output.dense"), f"{name}.output")

    def _linear(self, states: torch.Tensor, name: str) -> torch.Tensor:
        weight, bias = self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]
        return functional.linear(states, weight, bias)

    def _norm(self, states: torch.Tensor, name: str) -> torch.Tensor:
        weight, bias = (self._weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return functional.layer_norm(states, weight.shape, weight, bias, eps=1e-12)
