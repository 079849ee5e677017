"""StreamClustering against its peers, with its ablation, events and confidence."""

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

import streamclust as sc
from benchmarks.common import TIMED, UNTIMED, corpus, data_folder, run, true_k
from benchmarks.papers import belford_streams
from streamclust.evaluate.benchmark import score

SUITE = TIMED + UNTIMED


def fitted(stream: sc.Stream, **settings) -> sc.StreamClustering:
    return sc.StreamClustering(true_k(stream), **settings).fit(stream)


def suite():
    peers = pd.read_csv(data_folder() / "peers.csv").pivot(index="stream", columns="method", values="nmi")
    for name in SUITE:
        stream, theirs = corpus(name), peers.loc[name]
        given, free = fitted(stream), sc.StreamClustering().fit(stream)
        shuffled = sc.Stream(
            stream.texts, stream.times[np.random.default_rng(0).permutation(len(stream))], stream.labels
        )
        models = {"given_k": given, "no_time": fitted(stream, use_time=False), "free_k": free}
        models["cbtc"] = sc.CBTC(true_k(stream)).fit(stream)
        yield (
            {"stream": name, "timed": name in TIMED, "true_k": true_k(stream), "found_k": len(free.topics_)}
            | {column: sc.nmi(stream.labels, model.labels_) for column, model in models.items()}
            | {
                "bits": given.time_bits_,
                "helped": given.time_helped_,
                "shuffled_helped": fitted(shuffled).time_helped_,
            }
            | {"best_peer": theirs.max(), "peer": theirs.idxmax(), "lsa_kmeans": theirs["lsa_kmeans"]}
            | {
                "tfidf_kmeans": theirs["tfidf_kmeans"],
                "bertopic": theirs[["bertopic", "bertopic_no_outliers"]].max(),
            }
        )


def some_topics(name: str, k: int, size: int, seed: int) -> sc.Stream:
    stream, random = corpus(name), np.random.default_rng(seed)
    counts = pd.Series(stream.labels).value_counts()
    topics = random.permutation(sorted(counts.index[counts >= 15]))[:k]
    return stream[
        np.concatenate([random.permutation(np.flatnonzero(stream.labels == each))[:size] for each in topics])
    ]


def held_out():
    """Draws that played no part in choosing the method's constants."""
    for name, k, size in [
        ("newsgroups", 7, 300),
        ("reuters", 12, 60),
        ("headlines", 60, 40),
        ("broad_news", 10, 100),
        ("chinese_headlines", 6, 800),
    ]:
        drawn = some_topics(name, k, size, seed=900)
        for kind, stream in {
            "bursts": sc.burst_stream(drawn.texts, drawn.labels, random_state=901, n_windows=60, fade_in=0.2),
            "no signal": sc.Stream(
                drawn.texts, np.random.default_rng(902).integers(60, size=len(drawn)), drawn.labels
            ),
        }.items():
            table = sc.compare(
                {"given_k": sc.StreamClustering(k), "free_k": sc.StreamClustering(), "cbtc": sc.CBTC(k)},
                stream,
            )
            table = table.set_index("method")
            yield {
                "corpus": name,
                "time": kind,
                "true_k": k,
                "found_k": table.topics["free_k"],
            } | table.nmi.to_dict()


ABLATIONS = {
    "the whole method": {},
    "no time in the graph": {"timing": {"link_power": 0}},
    "no time in refinement": {"refinement": {"time": 0}},
    "no time at all": {"timing": {"least_bits": np.inf}},
    "no neighbours in refinement": {"refinement": {"neighbours": 0}},
    "no refinement": {"refinement": {"rounds": 0}, "candidates": {"rounds": 0}},
    "one candidate": {"candidates": {"most": 1}},
}


def ablation():
    for variant, changes in ABLATIONS.items():
        tuning = sc.Tuning().but(**changes)
        yield {"variant": variant} | {
            name: sc.nmi(corpus(name).labels, fitted(corpus(name), tuning=tuning).labels_) for name in SUITE
        }


def changing():
    for name, stream in belford_streams().items():
        scores = score(stream, sc.StreamClustering().fit_predict(stream))
        yield {"stream": name} | {
            column: scores[column] for column in ("topics", "window_nmi", "count_error")
        }


def confidence():
    """Off-topic texts are 5% more rows: Hacker News titles as chatter, or long texts from another corpus."""
    for name in SUITE:
        stream, random = corpus(name), np.random.default_rng(0)
        model, count = fitted(stream), len(stream) // 20
        right = (
            pd.Series(stream.labels).groupby(model.labels_).transform(lambda labels: labels.mode()[0])
            == stream.labels
        )
        row = {"stream": name, "wrong_labels": roc_auc_score(right, model.confidence_)}
        articles = "newsgroups" if name in ("d3", "reuters", "broad_news") else "broad_news"
        for kind, source in {"chatter": corpus("hackernews"), "articles": corpus(articles)}.items():
            texts = stream.texts + [
                source.texts[at] for at in random.choice(len(source), count, replace=False)
            ]
            mixed = sc.Stream(
                texts, stream.times[np.r_[: len(stream), random.integers(len(stream), size=count)]]
            )
            sure = sc.StreamClustering(true_k(stream)).fit(mixed).confidence_
            row[kind] = roc_auc_score(np.arange(len(mixed)) < len(stream), sure)
        yield row


if __name__ == "__main__":
    run({f"quality_{part.__name__}": part for part in (suite, held_out, ablation, changing, confidence)})
