"""Caching and the choice of encoder, with a stand-in for the encoder itself."""

import zlib
from dataclasses import replace

import numpy as np
import pytest

from zotero_isle.graph import vectors
from zotero_isle.graph.encoder_choice import is_foreign
from zotero_isle.graph.encoder_files import ENGLISH, MULTILINGUAL
from zotero_isle.graph.vectors import TextVectors
from zotero_isle.library.paper import Paper
from zotero_isle.store.vectors import VectorStore


@pytest.fixture
def encoded(monkeypatch):
    """Every (model, text) that is encoded."""
    calls = []

    class StandIn:
        def __init__(self, model):
            self.model = model

        def encode(self, texts):
            calls.extend((self.model, text) for text in texts)
            seeds = (zlib.crc32(ascii((self.model.name, text)).encode()) for text in texts)
            return np.array([np.random.default_rng(seed).normal(size=384) for seed in seeds]) / 20

    monkeypatch.delenv("ZOTERO_ISLE_VECTORS")
    monkeypatch.setattr(TextVectors, "_load", lambda _, model: StandIn(model))
    monkeypatch.setattr(vectors, "CHUNK", 10)
    return calls


def library(english, german=0):
    titles = [f"The history of town {i}" for i in range(english)]
    titles += [f"Die Geschichte der Stadt {i}" for i in range(german)]
    return [Paper(title, title=title) for title in titles]


def test_only_new_text_is_encoded(encoded):
    source, papers = TextVectors(), library(5)
    before = source.of(papers)
    later = [replace(papers[0], year=1990), replace(papers[1], abstract="New"), papers[2]]
    after = source.of([*later, replace(papers[2], key="twin")])
    assert len(encoded) == 6
    assert np.array_equal(after[[0, 2, 3]], before[[0, 2, 2]])
    assert not np.array_equal(after[1], before[1])


def test_a_paper_without_text_has_a_zero_row(encoded):
    found = TextVectors().of([Paper("empty"), *library(1)])
    assert found.any(axis=1).tolist() == [False, True]


def test_a_stopped_fill_resumes_in_another_process(encoded, tmp_path):
    papers, reports = library(25), []
    first = TextVectors(VectorStore(tmp_path))

    def interrupt(done, total):
        if len(encoded) >= 10:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        first.fill(papers, interrupt)
    second = TextVectors(VectorStore(tmp_path))
    assert not second.ready(papers)
    assert second.fill(papers, lambda *report: reports.append(report))
    assert reports == [(10, 25), (20, 25), (25, 25)]
    assert np.array_equal(TextVectors(VectorStore(tmp_path)).of(papers), second.of(papers))
    assert len(encoded) == 25


@pytest.mark.parametrize("damage", [lambda data: b"junk" * 999, lambda data: data[:9000]])
def test_a_damaged_cache_is_rebuilt(encoded, tmp_path, damage):
    store, papers = VectorStore(tmp_path), library(25)
    before = TextVectors(store).of(papers)
    store.path.write_bytes(damage(store.path.read_bytes()))
    assert np.array_equal(TextVectors(store).of(papers), before)
    assert TextVectors(store).ready(papers)


def test_a_cache_that_cannot_be_written_is_done_without(encoded, tmp_path):
    (tmp_path / "file").touch()
    assert TextVectors(VectorStore(tmp_path / "file")).of(library(3)).shape == (3, 384)


def test_vectors_can_be_switched_off(encoded, monkeypatch):
    monkeypatch.setenv("ZOTERO_ISLE_VECTORS", "off")
    assert TextVectors().of(library(3)) is None
    assert not TextVectors().fill(library(3))
    assert not encoded


@pytest.mark.parametrize(("german", "model"), [(0, ENGLISH), (1, ENGLISH), (10, MULTILINGUAL)])
def test_one_encoder_serves_the_whole_library(encoded, german, model):
    TextVectors().of(library(20, german))
    assert [used for used, _ in encoded] == [model] * (20 + german)


def test_an_import_near_the_line_keeps_the_encoder(encoded, tmp_path):
    TextVectors(VectorStore(tmp_path)).of(library(40, 9))
    TextVectors(VectorStore(tmp_path)).of(library(40, 12))
    assert [used for used, _ in encoded] == [ENGLISH] * 52


@pytest.mark.parametrize(
    ("title", "abstract", "verdict"),
    [
        ("The men who die in war", "", False),
        ("Schrödinger operators", "", None),
        ("α-synuclein", "", None),
        ("Simone de Beauvoir and the ethics of ambiguity", "", False),
        ("Zur Geschichte der Hanse", "", True),
        ("Histoire de la folie", "", True),
        ("تاريخ الدولة العثمانية", "", True),
        ("История русской литературы", "", True),
        ("明清江南经济研究", "The economy of Jiangnan in the Ming and the Qing.", True),
        ("Hansa", "Ein Überblick über die Geschichte der Hanse.", True),
    ],
)
def test_language(title, abstract, verdict):
    assert is_foreign(title, abstract) is verdict
