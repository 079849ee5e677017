"""Trends, and the periods of topics."""

import json

import numpy as np
import pandas as pd
import pytest

import streamclust as sc

SUBJECTS = ["luggage suitcase carousel missing", "phone hold waiting agent", "seat legroom cabin cramped"]


def complaints(shares, days, per_day, source, seed=0):
    random = np.random.default_rng(seed)
    subjects = random.choice(3, per_day * len(days), p=shares)
    texts = [
        f"{SUBJECTS[each]} {' '.join(f'w{each}{letter}x' for letter in random.choice(list('abcdefghijklmnop'), 4))}"
        for each in subjects
    ]
    hours = 24 * np.repeat(days, per_day) + random.uniform(0, 24, len(texts))
    times = pd.Timestamp("2024-03-01", tz="UTC") + pd.to_timedelta(hours.round(2), "h")
    return pd.DataFrame({"text": texts, "time": times, "source": source})


@pytest.fixture(scope="module")
def desk():
    """From 9 March the share of holds doubles for north. East only begins then, and is nearly all luggage."""
    parts = [
        complaints([0.3, 0.2, 0.5], range(8), 100, "north", 1),
        complaints([0.3, 0.4, 0.3], range(8, 12), 100, "north", 2),
        complaints([0.3, 0.3, 0.4], range(12), 100, "south", 3),
        complaints([0.8, 0.1, 0.1], range(8, 12), 100, "east", 4),
    ]
    table = pd.concat(parts, ignore_index=True)
    return table, sc.StreamClustering(3, window="1h").fit(table, text="text", times="time")


def test_a_real_rise_is_found_and_a_new_source_is_not_taken_for_one(desk):
    table, model = desk
    luggage, hold, _ = model.predict(SUBJECTS)
    found = sc.trends(model, by=table.source)
    assert "2024-03-09" in found.attrs["notes"][0] and "east has 0%" in found.attrs["notes"][1]
    assert found.score.is_monotonic_decreasing and "east" not in set(found.group)
    rows = found.query("level == 'topic'").fillna({"group": "all"}).set_index(["group", "topic"])
    assert rows.verdict["north", hold] == "up" and rows.low["north", hold] < 0.2 < rows.high["north", hold]
    assert rows.verdict["all", luggage] == "coverage" and set(rows.verdict["south"]) == {"unclear"}


def test_shares_are_those_of_the_rows(desk):
    table, model = desk
    found = sc.trends(model, since="2024-03-05 12:30")
    later = table.time >= "2024-03-05 12:00"
    assert "1h wide" in found.attrs["notes"][0]
    for level, labels in {"topic": model.labels_, "theme": model.theme_labels_}.items():
        rows = found[found.level == level].set_index(level).sort_index()
        assert np.allclose(rows[["before", "after"]], pd.crosstab(labels, later, normalize="columns"))
        assert (rows[["count_before", "count_after"]].to_numpy() == pd.crosstab(labels, later)).all(axis=None)


def test_shuffled_times_and_one_loud_hour_make_no_trend(desk):
    table = desk[0].assign(time=np.random.default_rng(0).permutation(desk[0].time))
    loud = pd.DataFrame({"text": [SUBJECTS[1]] * 150, "time": pd.Timestamp("2024-03-10 09:00", tz="UTC")})
    model = sc.StreamClustering(3).fit(pd.concat([table, loud]), text="text", times="time")
    assert set(sc.trends(model).verdict) == {"unclear"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"since": "2023-01-01"}, "both sides"),
        ({"since": "2025-01-01"}, "both sides"),
        ({"since": "soon"}, "since must be a time"),
        ({"by": "source"}, "a value for each"),
        ({"by": np.arange(2800)}, "at most 200"),
    ],
)
def test_what_cannot_be_compared_is_refused(desk, arguments, message):
    with pytest.raises(sc.InputError, match=message):
        sc.trends(desk[1], **arguments)


def test_every_method_has_trends_if_it_has_times(Model, wire):
    assert len(sc.trends(Model(4).fit(wire)).query("level == 'topic'")) == 4
    with pytest.raises(sc.InputError, match="two windows"):
        sc.trends(Model(4).fit(wire.texts))


def test_the_command_covers_updated_rows_and_writes_json(command, desk, tmp_path):
    table, out = desk[0].sort_values("time"), tmp_path / "out"
    table[:2500].to_csv(tmp_path / "old.csv", index=False)
    table[2500:].to_csv(tmp_path / "new.csv", index=False)
    assert command("cluster", tmp_path / "old.csv", "-k", 3, "--by", "source", "-o", out)[0] == 0
    assert command("update", out, tmp_path / "new.csv")[0] == 0
    status, printed, _ = command("trends", out, "--since", "2024-03-09")
    assert status == 0 and "Coverage changed: east" in printed and "north" in printed
    rows = pd.DataFrame(json.loads(command("trends", out, "--by", "none", "--json")[1])["trends"])
    assert rows.query("level == 'topic'")[["count_before", "count_after"]].sum().tolist() == [1600, 1200]
    assert command("trends", out, "--by", "region")[0] == 1


def test_start_peak_and_end_agree_with_the_rows(desk):
    table, model = desk
    for topic in model.topics_.itertuples():
        hours = table.time[model.labels_ == topic.topic].dt.floor("h")
        days = hours.dt.floor("D")
        assert (topic.start, topic.end) == (hours.min(), hours.max())
        assert (days == topic.peak.floor("D")).sum() == days.value_counts().max()
        assert (hours == topic.peak).sum() == hours[days == topic.peak.floor("D")].value_counts().max()
        assert 0.9 <= hours.between(topic.main_start, topic.main_end).mean() < 0.95
