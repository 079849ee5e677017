"""Stray dates, late rows and jumps."""

import pandas as pd
import pytest

import streamclust as sc


@pytest.fixture(scope="module")
def table(wire):
    return wire.table.sort_values("time", ignore_index=True)[["time", "text"]]


def moved(table, days):
    return table.assign(time=table.time + pd.Timedelta(days=days))


def verdicts(model):
    return model.topics_.status.tolist(), model.bursting_now().term.tolist()[:5]


@pytest.mark.parametrize("days", [30, 180, 4000])
@pytest.mark.parametrize("n_strays", [1, 3])
def test_stray_rows_do_not_move_the_present(table, days, n_strays):
    model = sc.StreamClustering(window="1d").fit(table)
    before = verdicts(model)
    strays = moved(table[-n_strays:], days).assign(text=lambda rows: rows.text + " indeed really truly odd")
    with pytest.warns(sc.StreamWarning, match=f"{n_strays} of the times"):
        model.partial_fit(strays)
    assert verdicts(model) == before and before[1] and set(before[0]) != {"dormant"}
    assert model.topics_["size"].sum() == len(table) + n_strays


def test_a_stray_row_in_the_first_fit(table):
    stray = moved(table[-1:], 180).assign(text="storm warning for the coast and the hills")
    with pytest.warns(sc.StreamWarning, match="not taken for the present"):
        model = sc.StreamClustering(window="1d").fit(pd.concat([table, stray]))
    assert verdicts(model)[1] == verdicts(sc.StreamClustering(window="1d").fit(table))[1]


@pytest.mark.parametrize("at_once", [1, 12])
def test_a_real_jump_moves_the_present(wire, table, at_once):
    model = sc.StreamClustering(window="1d").fit(table[:-12])
    later = moved(table[-12:], 180)
    for start in range(0, 12, at_once):
        model.partial_fit(later[start : start + at_once])
    assert model.state_.tracker.now >= wire.n_windows + 170
    assert "dormant" in set(model.topics_.status)


def test_rows_before_the_first_window_join_the_timeline(table):
    model = sc.StreamClustering(window="1d").fit(table[200:])
    before = model.timeline_.groupby("start")["count"].sum()
    after = model.partial_fit(table[:200]).timeline_.groupby("start")["count"].sum()
    assert after.to_dict() == table.groupby(table.time.dt.floor("D")).size().to_dict()
    assert after[before.index[1:]].equals(before[1:])


def test_merged_into_names_a_topic_that_lives():
    stream, n_heirs = sc.newswire(500, length=8), 0
    model = sc.StreamClustering(horizon=8, max_dormant=2)
    for day in range(0, stream.n_windows, 2):
        model.partial_fit(stream[stream.window_index // 2 == day // 2])
        into = model.topics_.set_index("topic").merged_into
        heirs = into[into >= 0]
        assert set(heirs) <= set(into.index) and (into[heirs] == -1).all()
        n_heirs += len(heirs)
    assert n_heirs
