"""BERTopic with its embedding step, and our method given the same embeddings. Needs `pip install bertopic`."""

import time

from bertopic import BERTopic
from sentence_transformers import SentenceTransformer

import streamclust as sc
from benchmarks.common import corpus, hardware, run, true_k
from benchmarks.speed import seconds


def against_bertopic():
    encoder = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2")
    BERTopic(embedding_model=encoder).fit(corpus("headlines").texts[:4200])  # compiles UMAP's kernels
    for name in ("headlines", "wiki_stories_2022"):
        stream, start = corpus(name), time.perf_counter()
        embeddings = encoder.encode(stream.texts)
        BERTopic(embedding_model=encoder).fit(stream.texts, embeddings)
        theirs, ours = (
            time.perf_counter() - start,
            seconds(lambda stream=stream: sc.StreamClustering().fit(stream)),
        )
        plain, helped = (
            sc.StreamClustering(true_k(stream)).fit(stream, embeddings=each).labels_
            for each in (None, embeddings)
        )
        scores = {"nmi": sc.nmi(stream.labels, plain), "nmi_with_embeddings": sc.nmi(stream.labels, helped)}
        yield (
            {"corpus": name, "seconds": ours, "peer_seconds": theirs, "ratio": theirs / ours}
            | scores
            | {"hardware": hardware()}
        )


if __name__ == "__main__":
    run({"speed_bertopic": against_bertopic})
