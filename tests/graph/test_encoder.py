"""The real encoders. Each is downloaded on first use, and skipped where it cannot be."""

from functools import cache

import numpy as np
import pytest
import torch
from tokenizers import Tokenizer

from zotero_isle.graph.encoder import Encoder
from zotero_isle.graph.encoder_files import ENGLISH, MULTILINGUAL, model_folder
from zotero_isle.graph.encoder_input import Reader

SUBJECTS = [
    [
        "The history of the Ottoman Empire",
        "Geschichte des Osmanischen Reiches",
        "تاريخ الدولة العثمانية",
        "奥斯曼帝国的历史",
    ],
    ["Treating diabetes", "Behandlung von Diabetes", "علاج مرض السكري", "糖尿病的治疗"],
    ["Melting glaciers", "Das Schmelzen der Gletscher", "ذوبان الأنهار الجليدية", "冰川融化"],
]


@cache
def folder_of(model):
    try:
        return model_folder(model, print)
    except Exception as error:
        pytest.skip(f"{model.repository} cannot be downloaded: {error!r}")


def test_it_gives_the_vectors_of_sentence_transformers():
    found = Encoder(ENGLISH, folder_of(ENGLISH), torch.float32).encode([("Melting glaciers", "")])
    # SentenceTransformer(ENGLISH.repository).encode("Melting glaciers.")[:4]
    assert found[0, :4] == pytest.approx([-0.08775, 0.04808, 0.10753, 0.07849], abs=1e-4)


def test_one_by_one_equals_all_at_once():
    model = Encoder(ENGLISH, folder_of(ENGLISH))
    texts = [("Ice", ""), ("Spy", ""), ("", "No title"), ("x " * 999, "y " * 999), ("\ud800", "\0")]
    singly = np.vstack([model.encode([text]) for text in texts])
    assert (model.encode(texts) * singly).sum(axis=1) == pytest.approx(1, abs=1e-3)


def test_the_abstract_gives_its_telling_words_wherever_they_stand():
    folder = folder_of(ENGLISH)
    abstract = (
        "In this paper we show that it is so. " * 20 + "Glaciers retreat as permafrost melts."
    )
    tokens = Reader(ENGLISH, folder).tokens("Glaciers", abstract)
    read = Tokenizer.from_file(str(folder / ENGLISH.vocabulary))
    text = (read.compile() if hasattr(read, "compile") else read).decode(tokens)
    assert text.endswith("retreat permafrost melts")
    assert text.count("glaciers") == 1
    assert "that" not in text


def test_the_multilingual_model_reads_the_opening_of_the_abstract():
    reader = Reader(MULTILINGUAL, folder_of(MULTILINGUAL))
    opening = "Die Arbeit zeigt, wie es um das Eis der Alpen steht. " * 5
    tokens = reader.tokens("Gletscher", opening + "Permafrost taut.")
    assert tokens == reader.tokens("Gletscher", opening) != reader.tokens("Gletscher", "")
    assert len(tokens) == MULTILINGUAL.tokens + 2


@pytest.mark.parametrize("field", [0, 1], ids=["title", "abstract"])
def test_subjects_matter_more_than_languages(field):
    texts = [("", text) if field else (text, "") for subject in SUBJECTS for text in subject]
    found = Encoder(MULTILINGUAL, folder_of(MULTILINGUAL)).encode(texts)
    nearest = np.argsort(-found @ found.T)[:, :4]
    assert (nearest // 4 == np.arange(12)[:, None] // 4).all()
