"""The sentence encoders, and their one download from Hugging Face."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

PROBE_SECONDS = 4
WEIGHTS = "model.safetensors"


class Model(NamedTuple):
    name: str  # names its vectors in the cache: change it whenever they would change
    repository: str
    revision: str
    megabytes: int
    vocabulary: str  # a file
    tokens: int  # how many it reads of a record


ENGLISH = Model(
    name="english-1",
    repository="sentence-transformers/all-MiniLM-L6-v2",
    revision="1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    megabytes=91,
    vocabulary="tokenizer.json",
    tokens=30,
)
MULTILINGUAL = Model(
    name="multilingual-2",
    repository="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    revision="e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    megabytes=476,
    vocabulary="sentencepiece.bpe.model",
    tokens=42,
)


def model_folder(model: Model, notify: Callable[[str], None]) -> Path:
    """The folder with the model's files. Once they are there, the network is not touched."""
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    import huggingface_hub as hub
    from huggingface_hub import constants

    constants.HF_HUB_DISABLE_TELEMETRY = True  # in case it was imported before
    repository, revision, files = model.repository, model.revision, (model.vocabulary, WEIGHTS)
    paths = [hub.try_to_load_from_cache(repository, name, revision=revision) for name in files]
    if not all(isinstance(path, str) for path in paths):
        # The download retries for a long time, so see first whether the hub answers at all.
        address = hub.hf_hub_url(repository, WEIGHTS, revision=revision)
        hub.get_hf_file_metadata(address, token=False, timeout=PROBE_SECONDS)
        notify(
            f"Downloading the text model {repository} ({model.megabytes} MB) from Hugging Face. "
            "This happens once, and nothing about your library is sent."
        )
        paths = [
            hub.hf_hub_download(repository, name, revision=revision, token=False) for name in files
        ]
    return Path(str(paths[0])).parent
