"""BERTopic with its embedding step, and our method given the same embeddings. Needs `pip install bertopic`."""

import time
from functools import partial

from bertopic import BERTopic
from sentence_transformers import SentenceTransformer

import streamclust as sc
from benchmarks.common import corpus, run, side_by_side, true_k
from benchmarks.speed import row


def against_bertopic():
    encoder = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2")
    BERTopic(embedding_model=encoder).fit(corpus("headlines").texts[:4200])  # compiles UMAP's kernels
    for name in ("headlines", "newsgroups", "hackernews"):
        stream, start = corpus(name), time.perf_counter()
        embeddings = encoder.encode(stream.texts)
        BERTopic(embedding_model=encoder).fit(stream.texts, embeddings)
        theirs = time.perf_counter() - start
        (ours,) = side_by_side(partial(sc.StreamClustering().fit, stream))
        result = row(name, "k not given", "BERTopic", ours, theirs)
        if stream.labels is not None:
            model = sc.StreamClustering(true_k(stream))
            for column, given in {"nmi": None, "nmi_with_embeddings": embeddings}.items():
                result[column] = sc.nmi(stream.labels, model.fit(stream, embeddings=given).labels_)
        yield result


if __name__ == "__main__":
    run({"speed_bertopic": against_bertopic})
