"""Time and peak memory of every feature, and how they grow. Each case runs in a forked process."""

import gc
import multiprocessing
import resource
import tempfile
from copy import deepcopy
from functools import partial
from pathlib import Path
from timeit import timeit

import joblib
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import psutil
from sklearn.cluster import KMeans
from sklearn.decomposition import NMF
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.metrics import normalized_mutual_info_score
from sklearn.pipeline import make_pipeline

import streamclust as sc
from benchmarks.common import corpus, generated, hardware, run
from benchmarks.speed import pipeline, stemmed_counts, vectorise
from streamclust.text.corpus import prepare


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024  # Linux counts in kilobytes


def measured(function) -> tuple[float, float]:
    """Seconds, and the megabytes by which the process grew at its peak."""
    context = multiprocessing.get_context("fork")
    results = context.SimpleQueue()

    def child():
        before, first = psutil.Process().memory_info().rss / 2**20, timeit(function, gc.enable, number=1)
        megabytes = max(peak_megabytes() - before, 0)
        # A quick call would mostly measure the fork's page faults, so it is timed again.
        results.put((timeit(function, gc.enable, number=1) if first < 2 else first, megabytes))

    process = context.Process(target=child)
    process.start()
    process.join()
    assert process.exitcode == 0
    return results.get()


def cases(stream: sc.Stream, scratch: Path) -> dict:
    """Our call, and the peer's name and call where there is one."""
    texts, k, file = stream.texts, 20, scratch / "input.csv"
    pd.DataFrame({"text": texts, "time": stream.times}).to_csv(file, index=False)
    model, labels = sc.StreamClustering(k).fit(stream), np.arange(len(stream)) % k
    model.save(scratch / "model")
    usual = ("scikit-learn pipeline", partial(pipeline, texts, k))
    with sc.core.parallel.threads(1):  # OpenMP threads would not survive the fork
        theirs = make_pipeline(
            TfidfVectorizer(stop_words="english"), KMeans(k, max_iter=1, init="random", n_init=1)
        ).fit(texts)
    joblib.dump(theirs, scratch / "theirs")
    windows = sc.Stream(texts, np.argsort(np.argsort(stream.times)) * 4 // len(stream), window=1)
    vectors, news = vectorise(texts), corpus("crisis_tweets").texts[:500]
    return {
        "read": (partial(sc.read, file), "pandas.read_csv", partial(pd.read_csv, file, parse_dates=["time"])),
        "terms": (partial(prepare, stream), "CountVectorizer with PyStemmer", partial(stemmed_counts, texts)),
        "detect_bursts": (
            partial(sc.detect_bursts, stream),
            "CountVectorizer alone",
            partial(CountVectorizer().fit_transform, texts),
        ),
        "SphericalKMeans": (
            partial(sc.SphericalKMeans(k).fit, vectors),
            "KMeans",
            partial(KMeans(k, random_state=0).fit, vectors),
        ),
        "CBTC": (partial(sc.CBTC(k).fit, stream), *usual),
        "StreamClustering": (partial(sc.StreamClustering(k).fit, stream), *usual),
        "k not given": (partial(sc.StreamClustering().fit, stream), *usual),
        "DynamicNMF, one k": (
            partial(sc.DynamicNMF(k, k_range=(k, k)).fit, windows),
            "NMF",
            lambda: NMF(k).fit(vectorise(texts)),
        ),
        "predict": (partial(model.predict, stream), "pipeline.predict", partial(theirs.predict, texts)),
        "partial_fit, 500 rows": (lambda: deepcopy(model).partial_fit(news),),
        "burst_stream": (partial(sc.burst_stream, texts, labels),),
        "drift_stream": (partial(sc.drift_stream, texts, labels),),
        "shift_stream": (partial(sc.shift_stream, texts, labels),),
        "nmi": (
            partial(sc.nmi, labels, model.labels_),
            "scikit-learn",
            partial(normalized_mutual_info_score, labels, model.labels_),
        ),
        "save": (
            partial(model.save, scratch / "again"),
            "joblib",
            partial(joblib.dump, theirs, scratch / "again", 1),
        ),
        "load": (partial(sc.load, scratch / "model"), "joblib", partial(joblib.load, scratch / "theirs")),
        "plot_timeline": (lambda: sc.plot_timeline(model).figure.canvas.draw(),),
        "write_report": (partial(sc.write_report, model, scratch / "report.html"),),
    }


def features():
    plt.switch_backend("agg")
    inputs = {
        "1,000 short": corpus("wiki_events")[-1000:],
        "100,000 short": corpus("wiki_events")[:100_000],
        "791 long": corpus("spanish_news"),
    }
    with tempfile.TemporaryDirectory() as scratch:
        for ours, *_ in cases(corpus("wiki_events")[:300], Path(scratch)).values():
            with sc.core.parallel.threads(1):
                ours()  # loads every kernel before the first fork
        for name, stream in inputs.items():
            peers = {}
            for feature, (ours, *peer) in cases(stream, Path(scratch)).items():
                row = dict(zip(["seconds", "megabytes"], measured(ours), strict=True))
                if peer:
                    key = peer[0] if peer[0].endswith("pipeline") else feature
                    peers[key] = peers.get(key) or measured(peer[1])
                    row |= dict(
                        zip(["peer", "peer_seconds", "peer_megabytes"], [peer[0], *peers[key]], strict=True)
                    )
                yield {"input": name, "feature": feature} | row | {"hardware": hardware()}


def growth():
    for model in (sc.StreamClustering(), sc.CBTC(8)):
        model.fit(corpus("hackernews")[:5000])
    grid = [(size, 50, "1w") for size in (10_000, 100_000, 1_000_000)] + [(100_000, 500, "1w")]
    for size, k, window in [*grid, (100_000, 50, "10d"), (100_000, 50, "1d")]:
        table = generated(size)
        stream = sc.Stream(table["text"], table["time"], window=window)
        for model in (sc.StreamClustering(k), sc.CBTC(k)):
            seconds, megabytes = measured(partial(model.fit, stream))
            shape = {"documents": size, "k": k, "windows": stream.n_windows}
            yield {"method": type(model).__name__} | shape | {"seconds": seconds, "megabytes": megabytes}


if __name__ == "__main__":
    run({"scale_features": features, "scale_growth": growth})
