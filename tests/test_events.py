"""Events are single stories: in a fit, in blocks, on Dask and batch by batch."""

import dask
import dask.dataframe as dd
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import streamclust as sc
from streamclust.topics.headlines import TITLE, headlines

START = pd.Timestamp("2024-01-01", tz="UTC")
WORDS = [
    "".join(letters) for letters in np.random.default_rng(0).choice(list("bdfgklmnprtvaeiou"), (3000, 7))
]


def noise(size: int, days: int = 300, seed: int = 0) -> pd.DataFrame:
    "Random words at random times."
    random, odds = np.random.default_rng(seed), 1 / np.arange(5, len(WORDS) + 5)
    texts = [" ".join(words) for words in random.choice(WORDS, (size, 10), p=odds / odds.sum())]
    times = START + pd.to_timedelta(random.integers(days * 86_400, size=size), "s")
    return pd.DataFrame({"text": texts, "time": times, "story": -1})


def story(number: int, names: str, days) -> pd.DataFrame:
    "Reports that share some names, and differ in the rest."
    rest = noise(len(days), seed=100 + number).text.str[:39]
    return pd.DataFrame(
        {"text": names + " " + rest, "time": START + pd.to_timedelta(days, "D"), "story": number}
    )


@pytest.fixture(scope="module")
def table():
    stories = [
        story(0, "volcano Hekla erupts lava ash", 40 + np.random.default_rng(0).exponential(1, 40)),
        story(1, "volcano Etna erupts Sicily airport", 200 + np.random.default_rng(1).exponential(1, 25)),
        story(2, "ferry Estrella capsizes harbour divers", [200.2, 200.3, 200.5, 200.6, 200.9, 201.2]),
    ]
    table = pd.concat([noise(1500), *stories]).sort_values("time", ignore_index=True)
    return table.assign(time=table.time.dt.round("s"))


@pytest.fixture(scope="module")
def model(table):
    return sc.StreamClustering(window="1mo").fit(table.text, times=table.time)


def test_each_story_is_one_event_with_its_own_times_and_title(table, model):
    matches, events = sc.event_matches(table.story, model.event_labels_), model.events_.set_index("event")
    assert matches.f1.min() > 0.9 and len(events) <= 5
    for number, event in matches.found.items():
        own = table[table.story == number]
        assert events.start[event] == own.time.min() and events.title[event] in set(own.text)
        assert events.start[event] <= events.peak[event] <= events.end[event]
    assert events.weight.idxmax() == matches.found[0] and set(events.status[matches.found]) == {"closed"}
    assert sc.chatter_scores(model, table.story >= 0)["auc"] > 0.98


def test_the_tables_agree_with_the_labels(table, model):
    rows, events = (
        table.assign(topic=model.labels_).groupby(model.event_labels_),
        model.events_.set_index("event"),
    )
    expected = rows.time.agg(["min", "max", "size"]).drop(-1)
    assert events[["start", "end", "size"]].to_numpy().tolist() == expected.to_numpy().tolist()
    assert all(topic in set(rows.get_group(event).topic.mode()) for event, topic in events.topic.items())
    examples = model.event_examples_
    assert (model.event_labels_[examples.row] == examples.event).all()
    assert (
        examples[["text", "time"]].to_numpy().tolist()
        == table.loc[examples.row, ["text", "time"]].to_numpy().tolist()
    )
    assert examples.groupby("event").time.min().tolist() == events.start.tolist()


@pytest.mark.parametrize(("size", "days"), [(3, 5), (60, 10), (500, 30), (2000, 300)])
def test_random_words_give_no_events(size, days):
    table = noise(size, days)
    model = sc.StreamClustering().fit(table.text, times=table.time)
    assert model.events_.empty and model.event_examples_.empty and set(model.event_labels_) == {-1}


def test_shuffled_times_give_no_events(table, model):
    assert sc.shuffled_over_real(model, sc.Stream(table.text, table.time)) == 0


@pytest.mark.parametrize("times", [None, [7] * 300])
def test_without_two_times_nothing_is_timely(times):
    model = sc.StreamClustering().fit(sc.newswire(300).texts, times=times)
    assert model.events_.empty and not model.timeliness_.any() and "title" in model.events_


def test_copies_and_near_copies_make_no_event():
    advert = (
        "cheap watches bargain discount genuine leather strap shipping worldwide today golden luxury offer"
    )
    copies = [advert] * 40 + [f"{advert} {word}" for word in WORDS[:40]]
    table = pd.concat([noise(1000), pd.DataFrame({"text": copies, "time": START + pd.Timedelta(days=9)})])
    assert sc.StreamClustering().fit(table.text, times=table.time).events_.empty


def test_a_copy_is_in_the_event_only_while_it_runs(table):
    first = table[table.story == 0][:1]
    later = [first.assign(time=first.time + pd.Timedelta(days=days)) for days in (1, 200)]
    table = pd.concat([table, *later], ignore_index=True)
    labels = sc.StreamClustering().fit(table.text, times=table.time).event_labels_
    assert labels[first.index[0]] == labels[-2] >= 0 and labels[-1] == -1


def test_events_are_found_beyond_the_sample_and_in_any_order_of_rows(table, model):
    rows = table.sample(frac=1, random_state=0)
    small = sc.StreamClustering(max_documents=100).fit(rows.text, times=rows.time)
    assert sc.event_matches(model.event_labels_[rows.index], small.event_labels_).f1.nlargest(3).min() > 0.9


def test_the_bursts_of_the_generator_are_found():
    wire = sc.newswire(2000)
    stream = sc.burst_stream(wire.texts, wire.labels, n_windows=120, bursts=(1, 2), random_state=3)
    found = sc.StreamClustering().fit(stream).event_labels_
    assert sc.event_scores(stream.truth.events, found)["recovered"] >= 0.75


def test_blocks_and_dask_agree_with_one_block_in_memory(table, model):
    rows, tuning = (
        table.sample(frac=1, random_state=0, ignore_index=True),
        sc.Tuning().but(events={"block": 600}),
    )
    here = sc.StreamClustering(tuning=tuning).fit(rows, text="text", times="time")
    with dask.config.set(scheduler="synchronous"):
        there = sc.StreamClustering(tuning=tuning).fit(dd.from_pandas(rows, 3), text="text", times="time")
        assert (there.event_labels_.compute() == here.event_labels_).all()
        assert np.allclose(there.timeliness_.compute(), here.timeliness_, atol=1e-5)
    pd.testing.assert_frame_equal(there.events_, here.events_)
    assert sc.event_matches(rows.story, here.event_labels_).f1.min() > 0.85


def test_an_event_opens_grows_and_closes_under_one_number(table, tmp_path):
    days = (table.time - START).dt.days
    model, labels, seen = sc.StreamClustering(window="1d"), np.full(len(table), -1), []
    for number, batch in table.groupby(np.searchsorted([199, 200, 201, 203, 280], days)):
        (model.partial_fit if number else model.fit)(batch.text, times=batch.time)
        labels[batch.index] = model.event_labels_
        labels[model.late_event_labels_.index] = model.late_event_labels_
        model.save(tmp_path / "model")
        model = sc.load(tmp_path / "model")
        seen.append(model.events_.set_index("event"))
    matches = sc.event_matches(table.story, labels)
    etna = matches.found[1]
    assert matches.f1.min() > 0.85 and etna not in seen[0].index
    assert seen[1]["size"][etna] < seen[2]["size"][etna] < seen[3]["size"][etna]
    assert [each.status[etna] for each in (seen[1], seen[-1])] == ["open", "closed"]
    assert seen[-1]["size"].tolist() == np.bincount(labels + 1)[1:].tolist()


def test_a_first_report_joins_its_event_late(table):
    first = table.index[table.story == 1][0]
    model = sc.StreamClustering().partial_fit(table.text[: first + 1], times=table.time[: first + 1])
    assert model.event_labels_[first] == -1
    model.partial_fit(table.text[first + 1 : first + 60], times=table.time[first + 1 : first + 60])
    event = model.events_.set_index("event").loc[model.late_event_labels_[first]]
    assert event.start == table.time[first] and table.text[first] in set(model.event_examples_.text)


def test_counts_without_texts_are_titled_by_their_names(table):
    counts = table.text.str.lower().str.get_dummies(" ")
    events = sc.StreamClustering().fit(counts, times=table.time).events_
    assert len(events) >= 3 and (events.title == events.name).all()


@settings(max_examples=100, deadline=None, derandomize=True)
@given(st.text("abAB .!()@:/。", max_size=400))
def test_a_headline_is_short_and_on_one_line(text):
    (title,) = headlines([text], ["ab, ba"])
    assert len(title) <= TITLE and title == " ".join(title.split()) and set(title) <= set(text + "…")
