import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import streamclust as sc

WINDOWED = [sc.shift_stream, sc.drift_stream, sc.content_drift_stream]


def corpus(sizes):
    labels = np.repeat([f"topic{number}" for number in range(len(sizes))], sizes)
    return [f"{label} item{row}" for row, label in enumerate(labels)], labels


@pytest.mark.parametrize("generate", WINDOWED)
@given(
    st.lists(st.integers(3, 60), min_size=4, max_size=8),
    st.integers(1, 12),
    st.floats(0, 1),
    st.integers(0, 99),
)
def test_every_document_is_accounted_for(generate, sizes, window_size, probability, seed):
    texts, labels = corpus(sizes)
    stream = generate(texts, labels, 3, window_size, probability, 1 + seed % 3, seed)
    assert sorted([*stream.ids, *stream.truth.unused]) == list(range(len(texts)))
    assert stream.texts == [texts[row] for row in stream.ids]
    assert (np.bincount(stream.window_index) <= window_size).all()
    truth = stream.truth.topics
    assert np.allclose(truth.groupby("window").probability.sum(), 1)
    assert truth.groupby("window").size().min() >= 1 + seed % 3
    drawn = pd.Series(1, [stream.window_index, stream.labels]).groupby(level=[0, 1]).sum()
    assert drawn.to_dict() == truth[truth["count"] > 0].set_index(["window", "topic"])["count"].to_dict()


@pytest.mark.parametrize("generate", [*WINDOWED, sc.burst_stream])
def test_the_seed_decides(generate):
    texts, labels = corpus([200] * 8)
    first, again, other = (generate(texts, labels, random_state=seed) for seed in (1, 1, 2))
    drawn = [(stream.texts, stream.times.tolist()) for stream in (first, again, other)]
    assert drawn[0] == drawn[1] != drawn[2]


def test_bursts_follow_the_given_order_and_table_2():
    texts, labels = corpus([100] * 300)
    order = np.random.default_rng(0).permutation(len(texts))
    stream = sc.burst_stream(texts, labels, order)
    table = pd.DataFrame({"topic": labels, "time": stream.times, "bursty": stream.truth.events >= 0})
    topics = table.iloc[np.argsort(order)].groupby("topic")
    assert topics.time.is_monotonic_increasing.all() and topics.bursty.mean().between(0.7, 0.9).all()
    bursts = stream.truth.changes
    assert bursts.window.max() == 23 and stream.times.max() == 29
    assert bursts.groupby("topic").size().mean() == pytest.approx(1.5, abs=0.1)
    assert stats.kstest(1 / bursts.rate, stats.uniform(1 / 0.9, 1 / 0.2 - 1 / 0.9).cdf).pvalue > 0.01


def test_a_fade_in_comes_before_the_peak():
    stream = sc.burst_stream(*corpus([20_000]), n_windows=400, bursts=(1, 1), burst_share=(1, 1), fade_in=0.3)
    offsets = stream.times - stream.truth.changes.window[0]
    assert (offsets < 0).mean() == pytest.approx(0.3, abs=0.02)
    assert (offsets == -1).sum() > (offsets == -2).sum() > (offsets == -3).sum()


def test_shift_draws_uniformly_and_its_changes_explain_its_topics():
    stream = sc.shift_stream(*corpus([3000] * 10), k=6, window_size=300, shift_prob=0.4, min_topics=2)
    active = stream.truth.topics.groupby("window").topic.agg(set)
    changes = stream.truth.changes
    for window in active.index[1:]:
        shifts, before = changes[changes.window == window], changes[changes.window == window - 1]
        gone = {*shifts.topic[shifts.change == "remove"], *before.topic[before.change == "exhausted"]}
        assert active[window] == active[window - 1] - gone | set(shifts.topic[shifts.change == "add"])
    calm = stream.truth.topics[~stream.truth.topics.window.isin(changes.window)]
    assert stats.chisquare(calm["count"], calm.probability * 300).pvalue > 0.01 and len(changes) > 5


def test_drifts_run_one_at_a_time_at_the_stated_rate():
    stream = sc.drift_stream(
        *corpus([400] * 30), 5, 1, 0.2, 1, increase_windows=3, decrease_windows=6, max_windows=3000
    )
    waits = np.diff(stream.truth.changes.query("change == 'decrease'").window) - 6
    assert waits.min() == 0 and waits.mean() == pytest.approx(0.8 / 0.2, rel=0.2)


def test_a_topic_exhausted_during_a_drift_shortens_windows():
    stream = sc.drift_stream(
        *corpus([5000] * 3 + [10]), 3, 100, 1, 1, increase_topic="topic3", max_windows=16
    )
    last = stream.truth.topics.query("window == 15").set_index("topic")
    assert last.probability["topic3"] == pytest.approx(1 / 3) and last["count"]["topic3"] == 0
    assert 50 < last["count"].sum() < 85


@pytest.mark.parametrize(
    ("generate", "settings", "message"),
    [
        (sc.shift_stream, {"k": 7}, "at most 6"),
        (sc.drift_stream, {"k": 6}, "at most 5"),
        (sc.shift_stream, {"min_topics": 6}, "min_topics"),
        (sc.shift_stream, {"shift_prob": 1.5}, "shift_prob"),
        (sc.shift_stream, {"window_size": 0}, "window_size"),
        (sc.drift_stream, {"increase_windows": 0}, "increase_windows"),
        (sc.drift_stream, {"increase_topic": "sport"}, "topic0, topic1"),
        (sc.drift_stream, {"increase_topic": "topic1", "decrease_topic": "topic1"}, "differ"),
        (sc.burst_stream, {"rate": (0.9, 0.2)}, "rate"),
        (sc.burst_stream, {"order": [1]}, "order"),
    ],
)
def test_impossible_settings(generate, settings, message):
    with pytest.raises(sc.InputError, match=message):
        generate(*corpus([50] * 6), **settings)


@pytest.mark.parametrize(
    ("kind", "layout"), [("bursts", "jsonl"), ("shift", "folders"), ("content", "jsonl")]
)
def test_generate_and_evaluate(command, wire, tmp_path, kind, layout):
    for row, (text, label) in enumerate(zip(wire.texts, wire.labels, strict=True)):
        (tmp_path / "corpus" / label).mkdir(parents=True, exist_ok=True)
        (tmp_path / "corpus" / label / str(row)).write_text(text)
    out = tmp_path / "stream"
    assert command("generate", kind, tmp_path / "corpus", "-o", out, "--format", layout)[0] == 0
    stream, truth = sc.read(out), pd.read_csv(out / "truth.csv")
    assert len(stream) == truth["count"].sum() and (out / "stream.png").stat().st_size > 5000
    pd.DataFrame({"row": range(len(stream)), "topic": stream.labels})[::-1].to_csv(
        tmp_path / "true.csv", index=False
    )
    arguments = ["--labels", tmp_path / "true.csv", "--method", "nmf", "-o", tmp_path / "scores.csv"]
    assert command("evaluate", out, *arguments)[0] == 0
    scores = pd.read_csv(tmp_path / "scores.csv").set_index("method")
    assert scores.nmi[str(tmp_path / "true.csv")] == 1 > scores.nmi["nmf"] > 0.4
    assert "time_only" in scores.index


def test_generate_refuses_another_generators_option(command, wire_file, tmp_path):
    assert (
        "no --drift-prob"
        in command("generate", "shift", wire_file, "-o", tmp_path / "o", "--drift-prob", 1)[2]
    )
    assert "--label" in command("generate", "shift", wire_file, "-o", tmp_path / "o")[2]
