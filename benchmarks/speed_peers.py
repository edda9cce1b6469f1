"""What a user could run instead, timed in a process of its own by `speed.py`."""

import json
import statistics
import sys
import time
from pathlib import Path

from zotero_isle.library.files import read_library


def timed(work):
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def encode(texts):
    from sentence_transformers import SentenceTransformer

    encoder = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2")
    encoder.max_seq_length = 128
    return encoder.encode(texts, normalize_embeddings=True)


def measure(path):
    texts = [f"{paper.title}. {paper.abstract}" for paper in read_library(path).papers]
    encoding, vectors = timed(lambda: encode(texts))

    from openTSNE import TSNE
    from umap import UMAP

    def fit_umap():
        return UMAP(metric="cosine").fit_transform(vectors)

    fit_umap()  # compiles it
    umap = statistics.median(timed(fit_umap)[0] for _ in range(3))
    embedding = TSNE(metric="cosine", n_jobs=-1).fit(vectors[:-5])
    transforms = [
        timed(lambda v=vector: embedding.transform(v[None]))[0] for vector in vectors[-5:]
    ]
    return {"map": encoding + umap, "umap": umap, "transform": statistics.median(transforms)}


if __name__ == "__main__":
    print(json.dumps(measure(Path(sys.argv[1]))))
