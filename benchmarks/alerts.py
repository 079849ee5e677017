"""Alerts, day by day after a fit on history: how many there are, and which stories they catch."""

from collections.abc import Iterator
from copy import copy

import numpy as np
import pandas as pd

import streamclust as sc
from benchmarks.common import corpus, run

# The first day of history, the first day that is watched, and the day after the last.
WATCHED = {
    "wiki_2022": ("2022-05-01", "2022-07-01", "2022-09-29"),
    "hackernews": ("2019-10-01", "2020-02-19", "2020-03-20"),
}
SHUFFLED = WATCHED | {"hackernews": ("2018-10-01", "2019-01-01", "2019-04-01")}
SOURCES, STORY, PLANTINGS = ("headlines", "crisis_tweets"), 6, 30


def rows_of(name: str, first: str, last: str) -> pd.DataFrame:
    stream = corpus(name)
    rows = pd.DataFrame({"text": stream.texts, "time": stream.times})
    return rows[(rows.time >= first) & (rows.time < last)]


def days(rows: pd.DataFrame, start: str) -> Iterator[tuple[sc.StreamClustering, pd.DataFrame]]:
    """A model that was fitted on the rows before `start`, with each later day's rows for the caller to feed it."""
    model, later = sc.StreamClustering().fit(rows[rows.time < start]), rows[rows.time >= start]
    for _, today in later.groupby(later.time.dt.floor("D")):
        yield model, today


def is_caught(model: sc.StreamClustering, today: pd.DataFrame, source: str, seed: int) -> bool:
    """Whether six random texts of one of the source's stories give the example of an alert, if they come today."""
    stream, random = corpus(source), np.random.default_rng(seed)
    sizes = pd.Series(stream.labels).value_counts()
    rows = np.flatnonzero(stream.labels == random.choice(sizes.index[sizes >= STORY]))
    texts = [stream.texts[row] for row in random.choice(rows, STORY, replace=False)]
    planted = pd.DataFrame({"text": texts, "time": today.time.iloc[0]})
    alerts = copy(model).partial_fit(pd.concat([planted, today], ignore_index=True)).alerts_
    return bool((alerts.row - model.n_rows_seen_).between(0, STORY - 1).any())


def counted(model: sc.StreamClustering) -> dict[str, int]:
    return {"alerts": len(model.alerts_), "marked": model.topics_.status.isin(["new", "rising"]).sum()}


def rates():
    for name, (first, start, last) in WATCHED.items():
        every, daily = (pd.Timestamp(last) - pd.Timestamp(start)).days // PLANTINGS, []
        for number, (model, today) in enumerate(days(rows_of(name, first, last), start)):
            caught = {each: is_caught(model, today, each, number) for each in SOURCES if not number % every}
            daily.append(caught | counted(model.partial_fit(today)))
        table = pd.DataFrame(daily)
        totals = {"days": len(table), "planted": table[SOURCES[0]].count(), **table.sum()}
        yield {"stream": name, "times": "true"} | totals
    for name, (first, start, last) in SHUFFLED.items():
        rows = rows_of(name, first, last)
        rows = rows.assign(time=rows.time.sample(frac=1, random_state=7).array)
        table = pd.DataFrame(counted(model.partial_fit(today)) for model, today in days(rows, start))
        yield {"stream": name, "times": "shuffled", "days": len(table), **table.sum()}


def known():
    """Whether each day's top alert, or any, names a story that everyone knows of."""
    cases = {
        ("wiki_events", "ukrain|russia"): ("2021-01-01", "2022-02-10", "2022-02-24", "2022-02-25"),
        ("hackernews", "corona|covid"): ("2019-10-01", "2020-02-19", "2020-03-09", "2020-03-16"),
    }
    for (name, pattern), (first, start, wanted, last) in cases.items():
        for model, today in days(rows_of(name, first, last), start):
            alerts, day = model.partial_fit(today).alerts_, f"{today.time.iloc[0]:%Y-%m-%d}"
            ranks = np.flatnonzero((alerts.title + alerts.example).str.contains(pattern, case=False)) + 1
            if day >= wanted:
                rank = ranks[0] if len(ranks) else None
                yield {"stream": name, "words": pattern, "day": day, "alerts": len(alerts), "rank": rank}


if __name__ == "__main__":
    run({f"alerts_{part.__name__}": part for part in (rates, known)})
