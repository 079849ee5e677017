"""Labels taken as each batch arrives, from a cold start, with k not given."""

import pickle
import time

import numpy as np
from river import cluster, compose, feature_extraction

import streamclust as sc
from benchmarks.common import TIMED, corpus, hardware, run, side_by_side
from benchmarks.papers import belford_streams
from streamclust.core.matrices import members_of
from streamclust.evaluate.benchmark import score
from streamclust.generate.collections import BELFORD


def batches(stream: sc.Stream) -> list:
    return [(rows, stream[rows]) for rows in members_of(stream.window_index, stream.n_windows) if len(rows)]


def on_arrival(parts: list) -> np.ndarray:
    model, labels = sc.StreamClustering(), np.full(sum(len(rows) for rows, _ in parts), -1)
    for rows, batch in parts:
        labels[rows] = model.partial_fit(batch).labels_
    return labels


def compared(streams: dict):
    for name, stream in streams.items():
        live, whole = on_arrival(batches(stream)), sc.StreamClustering().fit_predict(stream)
        scores = score(stream, live)
        yield {
            "stream": name,
            "live": sc.nmi(stream.labels, live, "geometric"),
            "batch": sc.nmi(stream.labels, whole, "geometric"),
            "live_per_window": scores["window_nmi"],
            "batch_per_window": score(stream, whole)["window_nmi"],
        } | {column: scores[column] for column in ("topics", "delay", "missed")}


def quality():
    return compared({name: corpus(name) for name in ["headlines", *TIMED]} | belford_streams())


def held_out():
    """Draws that played no part in choosing the constants of `partial_fit`."""
    posts, wires = corpus("newsgroups"), corpus("reuters")
    bursty = {
        name: sc.cbtc_dataset(name, wires if name == "D3" else posts, 77) for name in ("D1", "D2", "D3")
    }
    return compared(bursty | {name: sc.belford_dataset(name, posts, 77) for name in BELFORD})


def speed():
    stream = corpus("headlines")
    parts = batches(stream)

    def textclust(label: bool) -> None:
        model = compose.Pipeline(feature_extraction.BagOfWords(), cluster.TextClust(real_time_fading=False))
        for text in (text for _, batch in parts for text in batch.texts):
            model.learn_one(text)
            if label:
                model.predict_one(text)

    runs = {
        "StreamClustering.partial_fit": lambda: on_arrival(parts),
        "TextClust, learning and labelling": lambda: textclust(True),
        "TextClust, learning only": lambda: textclust(False),
    }
    for method, seconds in zip(runs, side_by_side(*runs.values()), strict=True):
        yield {"method": method, "per_second": len(stream) / seconds, "hardware": hardware()}


def memory():
    """2,000 batches of 20 Hacker News titles, one window each, under the default settings."""
    texts, model = corpus("hackernews").texts, sc.StreamClustering()
    for hundred in range(20):
        start = time.perf_counter()
        for number in range(100 * hundred, 100 * hundred + 100):
            model.partial_fit(texts[20 * number : 20 * number + 20], times=[number] * 20)
        milliseconds = 10 * (time.perf_counter() - start)
        yield {
            "batches": number + 1,
            "megabytes": len(pickle.dumps(model)) / 1e6,
            "milliseconds": milliseconds,
        }


if __name__ == "__main__":
    run({f"live_{part.__name__}": part for part in (quality, held_out, speed, memory)})
