"""Themes, and the other levels of the tree."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import streamclust as sc


def nests(fine, coarse):
    return (pd.Series(coarse).groupby(fine).nunique() == 1).all()


def check_tables(model):
    "Every table of the two levels agrees with the labels."
    topics, themes = model.topics_.set_index("topic"), model.themes_.set_index("theme")
    assert (model.theme_labels_ == topics.theme.reindex(model.labels_, fill_value=-1)).all()
    assert themes["size"].equals(topics.groupby("theme")["size"].sum()) and themes.index.min() >= 0
    assert themes.topics.tolist() == topics.groupby("theme").size().tolist()
    by_topic = model.timeline_.groupby([model.timeline_.topic.map(topics.theme), "window"])["count"].sum()
    assert model.theme_timeline_["count"].tolist() == by_topic.tolist()


def test_every_model_has_themes_over_its_topics(Model, wire):
    model = Model(16).fit(wire)
    check_tables(model)
    assert 1 < len(model.themes_) < 16 and model.themes_.share.sum() == pytest.approx(1)
    assert sc.nmi(model.cut(len(model.themes_)), model.theme_labels_) == pytest.approx(1)


@pytest.mark.parametrize("name", ["StreamClustering", "CBTC", "DynamicNMF", "Running"])
def test_format_1_gets_themes(name):
    check_tables(sc.load(Path(__file__).parent / "saved" / "format-1" / f"{name}.streamclust"))


def test_themes_keep_their_numbers_through_updates_and_saving(wire, tmp_path):
    model = sc.StreamClustering().fit(wire[:200])
    for start in range(200, 600, 100):
        before = model.topics_.set_index("topic").theme
        model.save(tmp_path / "model")
        model = sc.load(tmp_path / "model").partial_fit(wire[start : start + 100])
        assert model.topics_.set_index("topic").theme[before.index].equals(before)
        check_tables(model)


def test_a_stream_with_no_fit_has_themes_from_its_first_batch(wire):
    model = sc.StreamClustering()
    for rows in np.split(np.arange(600), [1, 10, 30, 100, 300]):
        check_tables(model.partial_fit(wire[rows]))
    assert 3 <= len(model.themes_) <= 8
