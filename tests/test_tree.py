"""Themes, and the other levels of the tree."""

from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import streamclust as sc
from streamclust.text.corpus import prepare
from streamclust.topics.digest import summarise
from streamclust.topics.tables import describe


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


@pytest.mark.parametrize("remembered", [30_000, 200])
def test_every_cut_has_k_groups_and_nests(wire, remembered):
    model = sc.StreamClustering(max_documents=remembered).fit(wire)
    cuts = [model.cut(k) for k in range(1, 21)]
    assert [len(set(labels)) for labels in cuts] == list(range(1, 21))
    assert all(nests(fine, coarse) for coarse, fine in pairwise(cuts))
    assert sc.nmi(cuts[len(model.topics_) - 1], model.labels_) == pytest.approx(1)
    for k, message in [(0, "k"), (2.5, "k"), (10_000, "leaves")]:
        with pytest.raises(sc.InputError, match=message):
            model.cut(k)


def test_cuts_follow_updates_and_edits(wire):
    model = sc.StreamClustering().fit(wire[:300]).partial_fit(wire[300:]).merge([0, 1]).split(2)
    assert nests(model.cut(20), model.labels_) and nests(model.labels_, model.cut(3))


def test_granularity_is_a_factor(wire):
    counts = [len(sc.StreamClustering(granularity=each).fit(wire).topics_) for each in (0.25, 0.5, 1, 2, 4)]
    assert all(1.6 <= finer / coarser <= 2.5 for coarser, finer in pairwise(counts))


def random_words(size, power):
    random = np.random.default_rng(0)
    words = ["".join(letters) for letters in random.choice(list("bcdfgklmnprtvz"), (3000, 7))]
    chances = np.arange(1.0, 3001) ** -power
    return [" ".join(random.choice(words, 12, p=chances / chances.sum())) for _ in range(size)]


@pytest.mark.parametrize("power", [0, 1])
def test_random_words_have_no_topics(power):
    with pytest.warns(sc.StreamWarning, match="no topical structure"):
        model = sc.StreamClustering().fit(random_words(2000, power))
    assert model.topics_.leftovers.tolist() == model.themes_.leftovers.tolist() == [True]
    assert "no common subject" in model.topics_.name[0] and (model.labels_ == 0).all()


def test_names_are_whole_phrases_that_hold_for_most_of_a_topic():
    noise = iter(random_words(200, 0))
    texts = [f"Space Shuttle Discovery lands, {next(noise)[:7]}" for _ in range(25)]
    texts += [f"{next(noise)} space {next(noise)}" for _ in range(60)] + [
        f"Hong Kong's {each}" for each in noise
    ]
    corpus = prepare(texts, language="en")
    table = describe(summarise(corpus, np.where(corpus.rows < 85, 0, 1)), corpus.words, corpus.rules)
    assert table.name[0].split(", ")[0] == "space" and table.name[1] == "Hong Kong"


def test_themes_are_subjects_and_not_eras():
    random, filler = np.random.default_rng(0), " ".join(random_words(20, 0)).split()
    subjects, styles = np.reshape(filler[:40], (4, 10)), np.reshape(filler[40:60], (2, 10))
    subject, era = random.integers(4, size=800), np.arange(800) // 400
    texts = [
        " ".join([*random.choice(subjects[one], 4), *random.choice(styles[other], 7)])
        for one, other in zip(subject, era, strict=True)
    ]
    model = sc.StreamClustering(8).fit(texts, times=np.arange(800) // 20)
    assert sc.nmi(model.cut(2), era) < 0.1


def test_the_tree_on_dask_is_the_tree_in_memory(wire_table):
    frame = pytest.importorskip("dask.dataframe").from_pandas(wire_table, npartitions=3)
    here, there = (sc.StreamClustering(max_documents=300).fit(each) for each in (wire_table, frame))
    assert sc.nmi(here.theme_labels_, np.asarray(there.theme_labels_)) > 0.95
    for k in (3, 14):
        assert sc.nmi(here.cut(k), np.asarray(there.cut(k))) > 0.9
    assert np.bincount(there.split(0).labels_).tolist() == there.topics_["size"].tolist()


def test_long_undated_articles_are_not_taken_for_noise():
    random = np.random.default_rng(0)
    words = np.array(["".join(each) for each in random.choice(list("bdfgklmnprtvaeiou"), (3200, 7))])
    odds, subjects = 1 / np.arange(5, 3005), np.arange(400) % 5
    common = random.choice(words[:3000], (400, 900), p=odds / odds.sum())
    own = words[3000 + 30 * subjects[:, None] + random.integers(30, size=(400, 8))].repeat(4, axis=1)
    texts = [
        " ".join([*filler[: random.integers(50, 900)], *rest])
        for filler, rest in zip(common, own, strict=True)
    ]
    model = sc.StreamClustering().fit(texts)
    assert not model.topics_.leftovers.any() and sc.nmi(subjects, model.labels_) > 0.9
