"""Our text vectors beside sentence-transformers': python -m benchmarks.vectors LIBRARY ...

Times are processor seconds, without loading. Where a library has collections, purity is the share
of a paper's ten nearest that share one with it, by the vectors together with the words.
"""

import argparse
import random
import time
from pathlib import Path

import numpy as np
import torch
from sentence_transformers import SentenceTransformer
from sklearn.preprocessing import MultiLabelBinarizer

from zotero_isle.graph.encoder import Encoder, fastest_type
from zotero_isle.graph.encoder_files import ENGLISH, MULTILINGUAL, model_folder
from zotero_isle.graph.relations import Relations
from zotero_isle.library.files import read_library


def purity(papers, vectors):
    member = MultiLabelBinarizer().fit_transform([paper.collections for paper in papers]) > 0
    near = Relations(papers, (), vectors).unlabelled.neighbour_lists.rows[:, :10]
    return (member[near] & member[:, None]).any(axis=2).mean()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("libraries", nargs="+", type=Path, metavar="LIBRARY")
    parser.add_argument("--size", type=int, default=1000, help="records sampled from each")
    parser.add_argument("--multilingual", action="store_true")
    options = parser.parse_args()
    model = MULTILINGUAL if options.multilingual else ENGLISH
    peer = SentenceTransformer(model.repository, device="cpu")
    peer.max_seq_length = 128
    encoders = {"peer": lambda texts: peer.encode([". ".join(text) for text in texts])}
    for number_type in dict.fromkeys([torch.float32, fastest_type()]):
        encoders[str(number_type)] = Encoder(model, model_folder(model, print), number_type).encode
    for library in map(read_library, options.libraries):
        papers = [paper for paper in library.papers if paper.collections] or library.papers
        papers = random.Random(0).sample(papers, min(options.size, len(papers)))
        seconds = {}
        for name, encode in encoders.items():
            start = time.process_time()
            vectors = encode([(paper.title, paper.abstract) for paper in papers])
            seconds[name] = time.process_time() - start
            vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
            line = f"{library.name:24} {name:15} {seconds[name]:5.1f} s"
            line += f" {seconds['peer'] / seconds[name]:5.1f}x"
            print(line + (f"  purity {purity(papers, vectors):.3f}" if library.collections else ""))


if __name__ == "__main__":
    main()
