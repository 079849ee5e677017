"""Events against the editors' stories, among chatter, day by day and on planted bursts."""

from functools import partial

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import pdist, squareform
from sklearn.feature_extraction.text import TfidfVectorizer

import streamclust as sc
from benchmarks.common import corpus, run
from benchmarks.quality import some_topics
from streamclust.discover.stories import at_least

FAINT = np.finfo(float).tiny
ABLATIONS = {
    "the whole method": {},
    "no gathering": {"stories": {"rounds": 0}},
    "no waves": {"waves": {"least": np.inf}},
    "strays kept": {"stories": {"stray": FAINT}},
    "no onset": {"stories": {"cuts": 0}},
    "no test": {"events": {"toll": -FAINT, "timed": -np.inf, "spare": np.inf}},
    "no crowd": {"timeliness": {"steps": 1}},
    "no novelty": {"events": {"novelty_power": 0}},
}


def on_news(found) -> dict:
    news = corpus("wiki_2022")
    return sc.event_scores(news.table["event"], found, news.times)


def peer_row(method: str, cluster) -> dict:
    """The scores of a function from times to labels. A cluster of three or more is an event."""
    times = corpus("wiki_2022").times
    found, by_chance = (
        at_least(3, cluster(each))
        for each in (times, times[np.random.default_rng(0).permutation(len(times))])
    )
    return (
        {"method": method}
        | on_news(found)
        | {"shuffled_over_real": (by_chance.max() + 1) / (found.max() + 1)}
    )


def agglomerative(cosines, timed: bool, bar: float, times):
    days = pdist(((times - times.min()).days.to_numpy())[:, None])
    affinity = cosines * (0.1 + 0.9 * np.exp(-days / 10)) if timed else cosines
    return fcluster(linkage(1 - affinity, "average"), 1 - bar, "distance")


def peers():
    """Average linkage gets the best of eight bars, with hindsight."""
    vectors = TfidfVectorizer(stop_words="english", sublinear_tf=True).fit_transform(
        corpus("wiki_2022").texts
    )
    cosines = squareform((vectors @ vectors.T).toarray().clip(max=1), checks=False)
    for method, timed in {"average linkage": False, "average linkage with time": True}.items():
        rows = [
            peer_row(method, partial(agglomerative, cosines, timed, bar)) | {"bar": bar}
            for bar in (0.03, 0.05, 0.07, 0.09, 0.12, 0.15, 0.2, 0.3)
        ]
        yield max(rows, key=lambda row: row["recovered"])


def share_found(true, found) -> float:
    return (sc.event_matches(true, found)["f1"] >= 0.5).mean()


def planted(name: str, size: int, seed: int) -> sc.Stream:
    drawn = some_topics(name, 10, size, seed)
    return sc.burst_stream(drawn.texts, drawn.labels, random_state=seed, n_windows=120, bursts=(1, 3))


def ablation():
    news, chatter, crises = map(corpus, ("wiki_2022", "chatter", "crisis_tweets"))
    generated = planted("newsgroups", 200, 0)
    for variant, changes in ABLATIONS.items():
        fit = lambda stream: sc.StreamClustering(tuning=sc.Tuning().but(**changes)).fit(stream)  # noqa: B023, E731
        model = fit(news)
        yield (
            {"variant": variant}
            | on_news(model.event_labels_)
            | {"shuffled_over_real": sc.shuffled_over_real(model, news)}
            | sc.chatter_scores(fit(chatter), chatter.table["label"].notna())
            | {"crises": share_found(crises.labels, fit(crises).event_labels_)}
            | {"bursts": share_found(generated.truth.events, fit(generated).event_labels_)}
        )


def daily():
    """A month at once, and then a day at a time."""
    news = corpus("wiki_2022")
    days = pd.Series((news.times - news.times.min()).days).clip(lower=30)
    model, rows = sc.StreamClustering(keep_history=True), np.empty(0, int)
    as_given, in_the_end = np.full((2, len(news)), -1)
    for batch in days.groupby(days).indices.values():
        (model.partial_fit if len(rows) else model.fit)(news[batch])
        rows = np.append(rows, batch)
        as_given[batch] = in_the_end[batch] = model.event_labels_
        in_the_end[rows[model.late_event_labels_.index]] = model.late_event_labels_
    yield {"labels": "as each batch got them"} | on_news(as_given)
    yield {"labels": "with the late ones"} | on_news(in_the_end)


def bursts():
    for name, size in [("newsgroups", 200), ("reuters", 100), ("headlines", 100)]:
        for seed in range(2, 5):  # seeds 0 and 1 were in view when the constants were chosen
            stream = planted(name, size, seed)
            true, found = stream.truth.events, sc.StreamClustering().fit(stream).event_labels_
            yield {"corpus": name, "recall": share_found(true, found), "precision": share_found(found, true)}


if __name__ == "__main__":
    run({f"events_{part.__name__}": part for part in (peers, ablation, daily, bursts)})
