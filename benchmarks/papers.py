"""The experiments of both papers."""

from functools import cache
from itertools import product

import numpy as np
import pandas as pd
from sklearn.cluster import AgglomerativeClustering

import streamclust as sc
from benchmarks.common import corpus, run, true_k
from streamclust.bursts.automaton import corpus_bursts
from streamclust.bursts.reweighting import SCHEMES, reweight
from streamclust.generate.collections import BELFORD
from streamclust.papers.coherence import train_word_vectors
from streamclust.papers.kmeans import spherical_kmeans
from streamclust.papers.prototypes import k_synthetic_prototypes
from streamclust.text.corpus import prepare
from streamclust.text.weights import tfidf, unit_rows

DRAWS = 10
SIMULATED, REAL = ["D1", "D2", "D3"], ["wiki_stories_2022", "crisis_tweets"]


@cache
def draws(name: str) -> list[sc.Stream]:
    if name in REAL:
        stream = corpus(name)
        return [sc.Stream(stream.texts, stream.times, stream.labels, window="1d")]
    return [
        sc.cbtc_dataset(name, corpus("reuters" if name == "D3" else "newsgroups"), seed)
        for seed in range(DRAWS)
    ]


def terms_of(name: str) -> dict:
    return {"preprocessing": "paper", "min_df": 3 if name in REAL else 5}


def cbtc(name: str, stream: sc.Stream, **settings) -> np.ndarray:
    model = sc.CBTC(true_k(stream), **{"heaviest": name not in REAL} | terms_of(name) | settings)
    return model.fit_predict(stream)


def scores(true, found) -> dict:
    return {"purity": sc.purity(true, found), "f1": sc.f_measure(true, found), "nmi": sc.nmi(true, found)}


def over_draws(rows: list[dict], keys: list[str]) -> pd.DataFrame:
    groups = pd.DataFrame(rows).groupby(keys, sort=False)
    return groups.mean().join(groups.std().add_suffix("_sd")).reset_index()


def table_1():
    rows = []
    for name in SIMULATED + REAL:
        for stream in draws(name):
            prepared, sizes = prepare(stream, **terms_of(name)), pd.Series(stream.labels).value_counts()
            shape = {"classes": len(sizes), "N": len(prepared), "balance": sizes.min() / sizes.max()}
            terms = {"V": len(prepared.stems), "V_i": prepared.counts.nnz / len(prepared)}
            times = {"T": stream.n_windows, "B": len(corpus_bursts(prepared, heaviest=True))}
            spread = {"s_i": len(prepared) / stream.n_windows, "H_S": sc.temporal_entropy(stream)}
            rows.append({"dataset": name} | shape | terms | times | spread)
    return over_draws(rows, ["dataset"])


def starts_compared(name: str, stream: sc.Stream, representation: str):
    prepared, k = prepare(stream, **terms_of(name)), true_k(stream)
    bursts = corpus_bursts(prepared, heaviest=name not in REAL)
    vectors = unit_rows(reweight(tfidf(prepared.counts), prepared.window_index, bursts, representation))

    def scored(labels):
        return scores(stream.labels, prepared.to_rows(labels))

    random = np.random.default_rng(0)
    starts = [random.choice(len(prepared), k, replace=False) for _ in range(100)]
    runs = [spherical_kmeans(vectors, vectors[start].toarray()) for start in starts]
    means = {
        "random, mean of 100": [labels for labels, *_ in runs],
        "random, most cohesive": [max(runs, key=lambda result: result[2])[0]],
        "k-means++, mean of 20": [
            sc.SphericalKMeans(k, random_state=seed).fit_predict(vectors) for seed in range(20)
        ],
        "k-sp, mean of 10": [
            k_synthetic_prototypes(vectors, vectors[start].toarray()) for start in starts[:10]
        ],
    }
    if len(prepared) < 5000:  # it needs every pair of documents
        tree = AgglomerativeClustering(k, metric="precomputed", linkage="average")
        means["agglomerative"] = [tree.fit_predict(1 - (vectors @ vectors.T).toarray())]
    for method, labellings in means.items():
        yield method, pd.DataFrame(map(scored, labellings)).mean().to_dict()
    for factor in (3, 2):
        found = cbtc(name, stream, representation=representation, oversegment=factor)
        yield f"CBTC {factor}k", scores(stream.labels, found)


def table_3():
    rows = [
        {"dataset": name, "representation": representation, "method": method} | result
        for name in SIMULATED + REAL
        for stream in draws(name)
        for representation in ("X", "XB")
        for method, result in starts_compared(name, stream, representation)
    ]
    return over_draws(rows, ["dataset", "representation", "method"])


def settings():
    grid = {
        "representation": SCHEMES,
        "burst_documents": ["term", "group"],
        "alpha": [1.5, 2, 3, 5, 8],
        "gamma": [0.25, 0.5, 1, 2, 4],
        "p_docs": [0.1, 0.3, 0.5, 0.7, 1.0],
        "p_terms": [0.1, 0.2, 0.4, 0.7, 1.0],
    }
    rows = [
        {"setting": setting, "value": str(value), "dataset": name}
        | {"nmi": sc.nmi(stream.labels, cbtc(name, stream, **{setting: value}))}
        for setting, values in grid.items()
        for value in values
        for name in SIMULATED
        for stream in draws(name)
    ]
    return over_draws(rows, ["setting", "value", "dataset"])


def figure_1():
    streams = {"D1": draws("D1")[0], "D3": draws("D3")[0], "crisis_tweets": corpus("crisis_tweets")}
    tables = [
        pd.DataFrame(
            {"dataset": name, "window": stream.window_index, "topic": pd.factorize(stream.labels)[0]}
        )
        for name, stream in streams.items()
    ]
    return pd.concat(tables).value_counts(sort=False).reset_index()


@cache
def belford_streams() -> dict[str, sc.Stream]:
    return {name: sc.belford_dataset(name, corpus("newsgroups")) for name in BELFORD}


def belford():
    vectors = train_word_vectors(corpus("newsgroups").texts, dimensions=800)
    tables = []
    for name, stream in belford_streams().items():
        for coherence in ("tc-w2v", "npmi"):
            model = sc.DynamicNMF(coherence=coherence, word_vectors=vectors).fit(stream)
            table = sc.window_scores(stream, model.window_labels_)
            active = stream.truth.topics.groupby("window").size()[table["window"]].to_numpy()
            tables.append(
                table.assign(
                    stream=name, coherence=coherence, active=active, k=model.window_k_[table["window"]]
                )
            )
    return pd.concat(tables)


def nmf_sample():
    stream = corpus("nmf_sample")
    vectors = train_word_vectors(stream.texts)
    for k_range, coherence, linking in product(
        [(4, 10), (3, 20)], ["tc-w2v", "npmi"], ["coherence", "silhouette"]
    ):
        model = sc.DynamicNMF(
            k_range=k_range, coherence=coherence, linking=linking, word_vectors=vectors
        ).fit(stream)
        yield {
            "k_range": "{}-{}".format(*k_range),
            "coherence": coherence,
            "linking": linking,
            "window_topics": ", ".join(map(str, model.window_k_)),
            "dynamic_topics": len(model.topics_),
            "nmi": sc.nmi(stream.labels, model.labels_),
            "purity": sc.purity(stream.labels, model.labels_),
        }


if __name__ == "__main__":
    parts = {
        "cbtc_table_1": table_1,
        "cbtc_table_3": table_3,
        "cbtc_settings": settings,
        "cbtc_figure_1": figure_1,
    }
    run(parts | {"belford": belford, "nmf_sample": nmf_sample})
