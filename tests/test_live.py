import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import streamclust as sc


def days(stream, first=0, last=None):
    return [stream[stream.window_index == day] for day in range(first, last or stream.n_windows)]


@settings(max_examples=15)
@given(
    st.lists(
        st.tuples(st.sampled_from([0, 1, 3, 25]), st.none() | st.integers(0, 400)), min_size=1, max_size=12
    )
)
def test_batches_of_any_size_in_any_order(batches):
    wire, model, seen = sc.newswire(300), sc.StreamClustering(horizon=20), 0
    for size, day in batches:
        texts = [*wire.texts[seen : seen + size], *[""] * (size == 3)]
        model.partial_fit(texts, times=None if day is None else [day] * len(texts))
        seen += size
        assert len(model.labels_) == len(model.confidence_) == len(model.event_labels_) == len(texts)
        assert (model.labels_[:size] >= 0).all() and (model.labels_[size:] == -1).all()
        assert model.topics_["size"].sum() == seen and set(model.labels_[:size]) <= set(model.topics_.topic)
    assert len(model.predict(wire.texts[:5])) == 5 and model.events_["size"].sum() <= seen
    assert np.isfinite(model.bursting_now().weight).all() and np.isfinite(model.bursts_.weight).all()


def test_a_new_topic_is_born_and_the_others_keep_their_numbers():
    wire = sc.newswire(4000, length=20, random_state=3)
    model = sc.StreamClustering().fit(wire[(wire.window_index < 40) & (wire.labels != "cycling")])
    probes = ["flood river", "court judge", "market shares", "election vote"]
    before, known = model.predict(probes), len(model.topics_)
    random = np.random.default_rng(0)
    words = ["volcano", "lava", "ash", "crater", "eruption", "magma", "plume", "vent"]
    for day in range(40, 43):
        batch = wire[(wire.window_index == day) & (wire.labels != "cycling")]
        texts = batch.texts + [" ".join([*random.choice(words, 5), "report"]) for _ in range(12)]
        model.partial_fit(texts, times=batch.times[[*range(len(batch)), *[0] * 12]])
        assert set(model.labels_[-12:]) == {known}
    topics = model.topics_.set_index("topic")
    assert topics.status[known] == "new" and "volcano" in topics.words[known]
    assert (model.predict(probes) == before).all() and model.history_.change.tolist()[0] == "born"
    assert "volcano" in set(model.bursting_now().query("provisional").term)


def test_a_topic_sleeps_past_the_horizon_and_returns():
    wire = sc.newswire(3000, length=20)
    times = np.arange(len(wire)) // 50
    stream = sc.Stream(wire.texts, times, wire.labels, window=1)
    stream = stream[(wire.labels != "courts") | (times < 15) | (times >= 55)]
    model = sc.StreamClustering(horizon=15).fit(stream[stream.window_index < 15])
    (courts,) = model.predict(["court judge trial"])
    for batch in days(stream, 15, 55):
        model.partial_fit(batch)
    assert model.topics_.set_index("topic").status[courts] == "dormant"
    batch = stream[stream.window_index >= 55]
    assert (model.partial_fit(batch).labels_[batch.labels == "courts"] == courts).mean() > 0.9
    assert courts in set(model.history_.query("change == 'returned'").topic)


def test_a_model_keeps_its_grid_and_survives_a_stray_date(wire):
    model = sc.StreamClustering(window="1d", timezone="Asia/Tokyo").fit(wire.texts, times=wire.times)
    size = len(model.state_.tracker.memory)
    with pytest.warns(sc.StreamWarning, match="far ahead"):
        model.partial_fit(["storm wind gale", "late flood news"], times=["9000-01-01", "2024-03-05T20:00Z"])
    assert model.timeline_.start.max() == pd.Timestamp("2024-03-06", tz="Asia/Tokyo")
    assert model.labels_.min() >= 0
    assert len(model.state_.tracker.memory) == size + 2
    with pytest.raises(sc.InputError, match="numbers"):
        model.partial_fit(["storm"], times=[3])
    assert model.n_rows_seen_ == 602


def test_a_thousand_batches_stay_bounded():
    wire, model, sizes = sc.newswire(6000), sc.StreamClustering(horizon=50, max_terms=500, max_dormant=10), []
    for number in range(1000):
        texts = [
            f"{text} rare{number}x{row}" for row, text in enumerate(wire.texts[3 * number : 3 * number + 3])
        ]
        model.partial_fit(texts, times=[number] * 3)
        if number % 50 == 49:
            sizes.append(len(pickle.dumps(model)))
    assert np.median(sizes[-5:]) < 1.3 * np.median(sizes[5:10]) and len(model.vocabulary_) <= 550
    assert np.isfinite(model.confidence_).all() and np.isfinite(model.bursts_.weight).all()


def test_a_memory_smaller_than_what_has_passed_through_it():
    model = sc.StreamClustering(horizon=1, max_dormant=0)
    for day in range(60):
        assert model.partial_fit([f"storm wind gale warning{day}"], times=[day]).labels_.tolist() == [0]
    assert len(model.state_.tracker.memory) < 20


def test_the_angles_of_one_story_are_born_as_one_topic():
    model, random = sc.StreamClustering().fit(sc.newswire(4000)), np.random.default_rng(0)
    angles = [["lava", "crater", "magma", "vent"], ["flight", "airport", "plume", "grounded"]]
    texts = [" ".join(["volcano", "eruption", *random.choice(angles[row % 2], 4)]) for row in range(80)]
    assert set(model.partial_fit(texts).labels_) == {8}


def test_false_starts_do_not_pile_up():
    "Random words have no topics, so every birth is a false start."
    random, model, alive = np.random.default_rng(0), sc.StreamClustering(horizon=20), []
    for day in range(240):
        texts = [" ".join(f"word{number}" for number in random.integers(1500, size=5)) for _ in range(15)]
        alive.append(len(set(model.partial_fit(texts, times=[day] * 15).state_.tracker.memory.topics)))
    assert np.mean(alive[-60:]) < 1.5 * np.mean(alive[60:120])


def test_a_resumed_model_continues_exactly(wire, tmp_path):
    running, resumed = sc.StreamClustering(horizon=12), sc.StreamClustering(horizon=12)
    for batch in days(wire, 0, 40):
        resumed.partial_fit(batch).save(tmp_path / "model")
        resumed = sc.load(tmp_path / "model")
        assert (running.partial_fit(batch).labels_ == resumed.labels_).all()
        assert (running.confidence_ == resumed.confidence_).all()
    for table in ("topics_", "events_", "timeline_", "history_", "bursts_"):
        pd.testing.assert_frame_equal(getattr(running, table), getattr(resumed, table))
