"""Each stage beside its usual peer, timed in one run after a warm-up."""

import re
from functools import partial

import numpy as np
import Stemmer
from sklearn.cluster import KMeans, MiniBatchKMeans
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, CountVectorizer, TfidfVectorizer

import streamclust as sc
from benchmarks.common import Seconds, corpus, generated, hardware, run, side_by_side
from streamclust.bursts.automaton import window_counts
from streamclust.core.matrices import as_rows
from streamclust.core.parallel import threads
from streamclust.papers.kmeans import spherical_kmeans
from streamclust.text.corpus import prepare
from streamclust.text.terms import TermRules, count_terms

HEADLINE = {"newsgroups": 20, "hackernews": 100}


def vectorise(texts):
    return TfidfVectorizer(stop_words="english", min_df=5, sublinear_tf=True, dtype=np.float32).fit_transform(
        texts
    )


def pipeline(texts, k: int, clusterer=KMeans):
    return clusterer(k, random_state=0).fit_predict(vectorise(texts))


def stemmed_counts(texts):
    stemmer, word = Stemmer.Stemmer("english"), re.compile(r"\b\w\w+\b")

    def terms(text):
        return stemmer.stemWords(
            [each for each in word.findall(text.lower()) if each not in ENGLISH_STOP_WORDS]
        )

    return CountVectorizer(analyzer=terms).fit_transform(texts)


def dense_viterbi(counts, totals, alpha: float = 3, gamma: float = 1):
    """The textbook algorithm in NumPy, vectorised over terms. Gives the states, windows by terms."""
    low = counts.sum(axis=0) / totals.sum()
    high = np.minimum(alpha * low, 1 - 1e-6)
    per_hit, per_miss = np.log(high / low), np.log1p(-high) - np.log1p(-low)
    entry = gamma * np.log(len(totals))
    rest, burst = np.zeros(len(low)), np.full(len(low), np.inf)
    came_high = np.empty((len(totals), 2, len(low)), bool)
    for window, (hits, total) in enumerate(zip(counts, totals, strict=True)):
        came_high[window] = burst < rest, burst < rest + entry
        gain = hits * per_hit + (total - hits) * per_miss
        rest, burst = np.minimum(rest, burst), np.minimum(burst, rest + entry) - gain
    states, state = np.empty(counts.shape, bool), burst < rest
    for window in reversed(range(len(totals))):
        states[window] = state
        state = np.where(state, came_high[window, 1], came_high[window, 0])
    return states


def row(name: str, stage: str, peer: str, ours: float, theirs: float) -> dict:
    times = {"seconds": ours, "peer_seconds": theirs, "ratio": round(theirs / ours, 2)}
    if isinstance(ours, Seconds):
        ratios = theirs.runs / ours.runs
        times |= {"lowest": round(ratios.min(), 2), "highest": round(ratios.max(), 2)}
    return {"corpus": name, "stage": stage, "peer": peer, **times, "hardware": hardware()}


def kmeans_iteration(name: str, k: int) -> dict:
    """Both start from the same centres. The cost of a one-round run is taken off, to leave out set-up."""
    vectors = vectorise(corpus(name).texts)
    rows = as_rows(vectors)
    start = rows[
        np.random.default_rng(0).choice(np.flatnonzero(np.diff(rows.indptr)), k, replace=False)
    ].toarray()

    def ours(rounds):
        with threads(None):
            return spherical_kmeans(rows, start, rounds)[3]

    def theirs(rounds):
        return KMeans(k, init=start, n_init=1, max_iter=rounds, tol=0).fit(vectors).n_iter_

    def per_round(method):
        many, one = side_by_side(partial(method, 21), partial(method, 1))
        return (many - one) / (method(21) - 1)

    return row(name, "one k-means iteration", "KMeans", per_round(ours), per_round(theirs))


def bursts(name: str) -> dict:
    daily = prepare(corpus(name), window="1d")
    counts, totals = window_counts(daily.counts, daily.window_index, daily.n_windows)
    dense, found = counts.toarray(), sc.kleinberg(counts, totals)
    assert (found.end - found.start + 1).sum() == dense_viterbi(dense, totals).sum()
    times = side_by_side(partial(sc.kleinberg, counts, totals), partial(dense_viterbi, dense, totals))
    return row(name, "bursts in daily windows", "dense NumPy Viterbi", *times)


def stages_on(name: str, k: int):
    texts, times = corpus(name).texts, corpus(name).times
    counting = side_by_side(partial(count_terms, texts, TermRules()), partial(stemmed_counts, texts))
    yield row(name, "texts to stemmed counts", "CountVectorizer with PyStemmer", *counting)
    yield kmeans_iteration(name, k)
    yield bursts(name)
    methods = {
        "MiniBatchKMeans": partial(pipeline, texts, k, MiniBatchKMeans),
        "CBTC": partial(sc.CBTC(k).fit, texts, times=times),
        "StreamClustering": partial(sc.StreamClustering(k).fit, texts, times=times),
        "k not given": partial(sc.StreamClustering().fit, texts, times=times),
    }
    usual, *others = side_by_side(partial(pipeline, texts, k), *methods.values())
    for method, seconds in zip(methods, others, strict=True):
        yield row(name, f"texts to labels: {method}", "scikit-learn pipeline", seconds, usual)


def few_short_texts() -> dict:
    stream = corpus("hackernews")[:1000]
    ours = partial(sc.StreamClustering(20).fit, stream.texts, times=stream.times)
    times = side_by_side(ours, partial(pipeline, stream.texts, 20), repeats=9)
    return row("1,000 titles", "texts to labels: StreamClustering", "scikit-learn pipeline", *times)


def stages():
    return [*(each for name, k in HEADLINE.items() for each in stages_on(name, k)), few_short_texts()]


def quality():
    stream = corpus("newsgroups")
    labels = {
        clusterer.__name__: pipeline(stream.texts, 20, clusterer) for clusterer in (KMeans, MiniBatchKMeans)
    }
    return [{"method": method, "nmi": sc.nmi(stream.labels, found)} for method, found in labels.items()]


def threads_gain():
    million = generated(1_000_000)
    streams = {name: (corpus(name), k) for name, k in HEADLINE.items()}
    for name, (stream, k) in (
        streams | {"a million titles": (sc.Stream(million.text, million.time), 50)}
    ).items():
        fits = (partial(sc.StreamClustering(k, n_jobs=jobs).fit, stream) for jobs in (2, 1))
        times = side_by_side(*fits, repeats=5 if name in HEADLINE else 1)
        yield row(name, "StreamClustering on two threads", "one thread", *times)


if __name__ == "__main__":
    run({"speed_stages": stages, "speed_quality": quality, "speed_threads": threads_gain})
