"""Alerts and statuses, on streams in which we know what happened."""

import copy
import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import streamclust as sc
from streamclust.live.surprise import Counts, forecast

DESKS = ["bank", "farm", "golf", "music", "rail", "ship"]
FERRY = [
    f"Ferry capsizes off Zanzibar, {angle}"
    for angle in (
        "dozens missing",
        "captain held",
        "divers search",
        "toll rises",
        "inquiry opens",
        "kin wait",
    )
]


def day(number, ferry=(), hours=(0, 24), **rates):
    """One day's rows: about ten from each desk, unless `rates` says otherwise."""
    random, texts = np.random.default_rng([number, hours[0]]), list(ferry)
    for desk, rate in (dict.fromkeys(DESKS, 10) | rates).items():
        words = [f"{desk}{first}{second}x" for first in "bcdfg" for second in "aeiou"]
        texts += [" ".join([desk, *random.choice(words, 7)]) for _ in range(random.poisson(rate))]
    offsets = pd.to_timedelta((24 * number + random.uniform(*hours, len(texts))).round(2), "h")
    return pd.DataFrame({"text": texts, "time": pd.Timestamp("2024-01-01", tz="UTC") + offsets})


def history(days, **options):
    return sc.StreamClustering(**{"window": "1d"} | options).fit(pd.concat(days, ignore_index=True))


@pytest.fixture(scope="module")
def month():
    return history(map(day, range(28)))


@pytest.fixture
def model(month):
    return copy.copy(month)


def status(model, desk):
    return model.topics_.set_index("topic").status[model.predict([desk])[0]]


def test_an_ordinary_a_busy_and_a_half_filled_day_raise_nothing(model):
    assert model.alerts_.empty and {"kind", "topic", "event", "score", "title"} < set(model.alerts_)
    for batch in (day(28), day(29, **dict.fromkeys(DESKS, 50)), day(30), day(31)[::20]):
        assert model.partial_fit(batch).alerts_.empty and set(model.topics_.status) == {"steady"}


@pytest.mark.parametrize("window", ["1h", "1d", "1w"])
def test_a_story_is_announced_once_whatever_the_window(window, tmp_path):
    model, batch = history(map(day, range(28)), window=window), day(28, FERRY)
    earlier = model.n_rows_seen_
    (alert,) = model.partial_fit(batch).alerts_.itertuples()
    assert (alert.kind, alert.observed) == ("event", 6) and alert.expected < 0.5 and alert.title in FERRY
    assert batch.text[alert.row - earlier] == alert.example and alert.time == batch.time[:6].max()
    model.save(tmp_path / "model")
    reopened = sc.load(tmp_path / "model")
    assert reopened.alerts_.equals(model.alerts_)
    for number, word in ((29, "Tuesday"), (30, "harbour")):
        assert reopened.partial_fit(day(number, [f"{text} {word}" for text in FERRY])).alerts_.empty


def test_a_surge_is_announced_again_only_if_it_surges_again(model):
    golf, alerted = model.predict(["golf"])[0], []
    for number, rate in enumerate([50, 50, 50, 250], 28):
        alerts = model.partial_fit(day(number, golf=rate)).alerts_
        alerted.append(alerts.topic.tolist())
        if number == 28:
            assert alerts.observed[0] == (model.labels_ == golf).sum() and 7 < alerts.expected[0] < 15
            assert model.rename(golf, "Golf").alerts_.title[0] == "Golf"
        assert status(model, "golf") == "rising" and status(model, "bank") != "rising"
    assert alerted == [[golf], [], [], [golf]]


def test_a_backlog_raises_the_alerts_of_its_days_and_a_backfill_none(model):
    alerts = model.partial_fit(pd.concat([day(28), day(29, FERRY), day(30), day(31, rail=60)])).alerts_
    assert sorted(alerts.time.dt.strftime("%m-%d")) == ["01-30", "02-01"]
    assert alerts.score.is_monotonic_decreasing
    assert model.partial_fit(day(10, hours=(1, 24), farm=90)).alerts_.empty


def test_a_story_that_comes_a_row_at_a_time_is_announced_once(model):
    rows = day(28, FERRY).sort_values("time")
    model.partial_fit(rows[6:].query("text not in @FERRY"))
    counts = [len(model.partial_fit(rows[rows.text == text]).alerts_) for text in FERRY]
    assert sum(counts) == 1


def test_copies_raise_nothing(model):
    batch = day(28)
    assert model.partial_fit(pd.concat([batch, *[batch[:1]] * 200])).alerts_.empty


def test_the_usual_sunday_and_the_usual_morning_raise_nothing():
    def parts(number):
        rates = dict.fromkeys(DESKS, 5)
        morning = day(number, hours=(6, 9), **rates | {"rail": 30})
        return morning, day(
            number, hours=(9, 24), **rates | {"rail": 0, "golf": 60 if number % 7 == 6 else 5}
        )

    model = history(part for number in range(34) for part in parts(number))
    for batch in (*parts(34), *parts(35)):
        assert model.partial_fit(batch).alerts_.empty and "rising" not in set(model.topics_.status)
    assert len(model.partial_fit(day(36, hours=(9, 24), rail=0, golf=150)).alerts_) == 1


def test_one_document_is_no_return_and_many_are():
    model = history(day(number, ship=10 * (number < 12)) for number in range(28))
    assert status(model, "ship") == "dormant"
    assert copy.copy(model).partial_fit(day(28, ["ship shipbax shipcex"], ship=0)).alerts_.empty
    assert model.partial_fit(day(28, ship=25)).alerts_.kind.tolist() == ["return"]


def test_a_desk_that_opens_quietly_is_a_new_topic(model):
    alerts = pd.concat([model.partial_fit(day(number, opera=3)).alerts_ for number in range(28, 34)])
    assert len(alerts) == 1 and "opera" in alerts.title[0] and status(model, "opera") == "new"


def test_a_topic_that_is_silent_overnight_is_not_dormant():
    model = history([day(0), day(1, hours=(0, 6)), day(1, hours=(6, 24), golf=0)], window="1h")
    assert "dormant" not in set(model.topics_.status)


def test_streams_without_dates_or_texts_are_watched_too():
    rows = pd.concat([day(number, golf=10 + 50 * (number == 12)).assign(time=number) for number in range(13)])
    counts = rows.text.str.get_dummies(" ").to_numpy()
    model, past = sc.StreamClustering(6, use_time=False), (rows.time < 12).to_numpy()
    model.fit(counts[past], times=rows.time[past]).partial_fit(counts[~past], times=rows.time[~past])
    assert model.alerts_[["kind", "time", "example"]].to_numpy().tolist() == [["surge", 12, ""]]
    assert sc.StreamClustering().partial_fit(rows.text[past]).partial_fit(FERRY).alerts_.empty


@given(st.integers(1, 500), st.floats(0, 1), st.floats(0.01, 0.9))
def test_with_a_vast_even_past_the_test_is_the_binomial_one(size, part, share):
    totals, observed = np.full(20, 1e12), round(part * size)
    past = Counts(share * totals[:, None], totals, np.zeros(20, int))
    today = Counts(np.array([[observed]]), np.array([size]), np.zeros(1, int))
    expected = -stats.binom.logsf(observed - 1, size, share) / np.log(10)
    score = forecast(past, today).high.above(today.counts[0])[0]
    assert score >= 290 if expected > 290 else np.isclose(score, expected, rtol=1e-4, atol=1e-6)


def test_update_prints_keeps_and_writes_its_alerts(command, tmp_path):
    out = tmp_path / "out"

    def update(rows, *options):
        rows.to_csv(tmp_path / "today.csv", index=False)
        return command("update", out, tmp_path / "today.csv", *options)[1]

    pd.concat(map(day, range(28))).to_csv(tmp_path / "history.csv", index=False)
    command("cluster", tmp_path / "history.csv", "-o", out)
    assert pd.read_csv(out / "alerts.csv").empty
    assert update(day(28, FERRY)).startswith("Event: Ferry capsizes")
    assert json.loads(update(day(28, FERRY), "--json"))["alerts"] == []
    assert update(day(29)).startswith("No alerts.")
    (alert,) = json.loads(update(day(30, bank=60), "--json"))["alerts"]
    log, documents = (pd.read_csv(out / f"{name}.csv") for name in ("alerts", "documents"))
    assert log.kind.tolist() == ["event", "surge"] and list(log) == list(alert)
    assert documents.text[log.row].tolist() == log.example.tolist() and alert["time"].startswith(
        "2024-01-31T"
    )


def test_hourly_windows_do_not_shorten_the_past_that_alerts_rest_on():
    model = history(map(day, range(5)), window="1h")
    model.partial_fit(pd.concat(map(day, range(5, 28))))
    assert model.timeline_["count"].sum() == model.n_rows_seen_
    assert model.partial_fit(day(28, FERRY[:4])).alerts_.observed.tolist() == [4]
