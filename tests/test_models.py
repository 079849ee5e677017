"""The contract that every topic model keeps."""

import multiprocessing
import pickle

import numpy as np
import pandas as pd
import pytest
from joblib import Parallel, delayed
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.pipeline import make_pipeline

import streamclust as sc


def test_finds_the_desks(Model, wire):
    model = Model(8).fit(wire)
    assert sc.nmi(wire.labels, model.labels_) > 0.6
    assert model.topics_["size"].tolist() == np.bincount(model.labels_).tolist()
    assert model.topics_["size"].is_monotonic_decreasing
    assert model.timeline_["count"].sum() == len(wire)
    assert np.allclose(model.timeline_.groupby("window")["share"].sum(), 1)
    assert (model.topics_.start <= model.topics_.peak).all()
    assert (model.topics_.peak <= model.topics_.end).all()


def test_people_see_words_not_stems(Model, wire):
    written = set(" ".join(wire.texts).lower().replace(".", "").split())
    model = Model(8).fit(wire)
    assert set(" ".join(model.topics_.words).lower().replace(",", "").split()) <= written
    assert set(model.bursts_.term) <= written


@pytest.mark.parametrize("seed", [0, 1])
def test_row_order_does_not_matter(Model, wire, seed):
    # Whole days and copies make ties, which is where input order could leak in.
    texts, days = wire.texts + wire.texts[:100], np.r_[wire.window_index, wire.window_index[:100] + seed]
    stream = sc.Stream(texts, days)
    order = np.random.default_rng(seed).permutation(len(stream))
    assert (Model(8).fit(stream[order]).labels_ == Model(8).fit(stream).labels_[order]).all()


def test_threads_do_not_matter(Model):
    stream = sc.newswire(3000, days=12)
    assert (Model(8, n_jobs=1).fit(stream).labels_ == Model(8, n_jobs=3).fit(stream).labels_).all()


def test_every_kind_of_input(Model, wire):
    expected = Model(8).fit(wire).labels_
    assert (Model(8, window="1d").fit_predict(pd.Series(wire.texts), times=wire.times) == expected).all()
    vectorizer = CountVectorizer(stop_words="english")
    counts = vectorizer.fit_transform(wire.texts)
    before = counts.copy()
    sparse = Model(8).fit(counts, times=wire.times, vocabulary=vectorizer.get_feature_names_out())
    dense = Model(8).fit(counts.toarray(), times=wire.times, vocabulary=vectorizer.vocabulary_)
    assert (sparse.labels_ == dense.labels_).all() and sc.nmi(wire.labels, sparse.labels_) > 0.5
    assert "flood" in " ".join(sparse.topics_.words) and (counts != before).nnz == 0


def test_scikit_learn_conventions(Model, wire):
    model = Model(8, stop_words=["report"])
    with pytest.raises(NotFittedError):
        model.predict(["storm"])
    labels = model.fit_predict(wire)
    assert (clone(model).fit(wire).labels_ == labels).all()
    assert (pickle.loads(pickle.dumps(model)).predict(wire) == model.predict(wire)).all()
    assert len(set(make_pipeline(CountVectorizer(), Model(4)).fit_predict(wire.texts))) == 4
    assert len(model.set_params(n_clusters=3).fit(wire).topics_) == 3


def test_predict_leaves_the_model_alone(Model, wire):
    model = Model(8).fit(wire)
    labels, before = model.labels_, pickle.dumps(model)
    assert (model.predict(wire) == labels).mean() > 0.8
    assert model.predict(["zebra", ""]).tolist() == [-1, -1] and len(model.predict([])) == 0
    assert pickle.dumps(model) == before


@pytest.mark.parametrize("text", ["", "the and", "!!!", None, float("nan")])
def test_a_text_without_words_is_kept(Model, wire, text):
    model = Model(8).fit([text, *wire.texts], times=wire.times[[0, *range(len(wire))]])
    assert model.labels_[0] == -1 and (model.labels_[1:] >= 0).all() and model.n_unlabelled_ == 1


def test_no_words_at_all(Model):
    with pytest.raises(sc.InputError, match="usable word"):
        Model(1).fit(["", "the"])


@pytest.mark.parametrize("k", [0, -1, 601, 2.5, "3"])
def test_impossible_k(Model, wire, k):
    with pytest.raises(sc.InputError, match=r"n_clusters.*at least 1 and at most 600"):
        Model(k).fit(wire)


@pytest.mark.parametrize("times", [None, ["2024-01-01"] * 600])
def test_without_time_it_says_so(Model, wire, times):
    with pytest.warns(sc.StreamWarning, match="text alone"):
        model = Model(8).fit(wire.texts, times=times)
    assert sc.nmi(wire.labels, model.labels_) > 0.5


def test_two_distinct_texts_and_four_topics(Model):
    with pytest.warns(sc.StreamWarning, match="Found 2 topics, fewer than the 4"):
        model = Model(4).fit(["storm at sea", "court ruling"] * 10, times=range(20))
    assert sc.nmi([0, 1] * 10, model.labels_) == 1 and not model.topics_.isna().any().any()


def test_one_text_over_and_over(Model):
    assert Model(1).fit(["storm at sea"] * 60, times=range(60)).labels_.tolist() == [0] * 60


def test_undated_rows_are_clustered(Model, wire):
    times = [None if row % 10 == 0 else time for row, time in enumerate(wire.times)]
    model = Model(8).fit(wire.texts, times=times)
    assert (model.labels_ >= 0).all() and model.timeline_["count"].sum() == 540


def test_boilerplate_names_no_topic(Model, wire):
    tail = " #newsdesk Copyright Example Wire http: //t. co/Xy12 https://www. example. com/page/7"
    texts = [text + tail * (row % 20 > 0) for row, text in enumerate(wire.texts)]
    model = Model(8).fit(texts, times=wire.times)
    words = set(" ".join(model.topics_.words).lower().replace(",", "").split())
    assert not words & {"newsdesk", "copyright", "example", "wire", "http", "co", "com", "xy12", "page"}


def test_a_table_is_read_as_a_file_would_be(Model, wire):
    table = wire.table.rename(columns={"text": "a", "time": "b"}).assign(c=wire.texts)
    assert (Model(8, window="1d").fit(table, text="a", times="b").labels_ == Model(8).fit(wire).labels_).all()


def test_merging_and_renaming_by_hand(Model, wire, tmp_path):
    model = Model(8).fit(wire)
    labels, predicted, sizes = model.labels_, model.predict(wire), model.topics_["size"]
    model.rename(5, "Mine").merge([2, 5]).merge([0, 2]).save(tmp_path / "model")
    for each in (model, sc.load(tmp_path / "model")):
        assert (each.labels_ == np.where(np.isin(labels, [2, 5]), 0, labels)).all()
        assert (each.predict(wire) == np.where(np.isin(predicted, [2, 5]), 0, predicted)).all()
        assert each.topics_.topic.tolist() == [0, 1, 3, 4, 6, 7] and each.topics_.name[0] == "Mine"
        assert each.topics_["size"][0] == sizes[[0, 2, 5]].sum()
        assert each.timeline_["count"].sum() == len(wire)
    with pytest.raises(sc.InputError, match="no topic 5"):
        model.rename(5, "Gone")


def test_every_model_can_be_inspected(Model, wire):
    model = Model(8).fit(wire)
    assert sc.explain(model, wire.texts[0], model.labels_[0]).weight.sum() > 0.1
    assert sc.topics_by(model, wire.labels).groupby("value").share.sum().round(9).eq(1).all()
    assert sc.words_over_time(model, wire, 0)["size"].sum() == model.topics_.distinct[0]
    stability = sc.stability(model, wire, n_runs=1).stability
    assert stability.between(0, 1).all() and stability.mean() > 0.4
    assert "&lt;b&gt;" in model.rename(0, "<b>")._repr_mimebundle_()["text/html"]


def test_inside_other_processes(Model, wire):
    expected = Model(8).fit_predict(wire)  # threads have now run in this process
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert (pool.apply_async(Model(8).fit_predict, [wire]).get(120) == expected).all()
    assert (Parallel(2)([delayed(Model(8).fit_predict)(wire)])[0] == expected).all()


def test_a_later_matrix_without_names_must_line_up(Model):
    counts = np.random.default_rng(0).poisson(1, (60, 12))
    with pytest.raises(sc.InputError, match="expecting 12 features"):
        Model(2).fit(counts).predict(counts[:, :11])
    with pytest.raises(sc.InputError, match="named terms"):
        Model(2).fit(counts, vocabulary=list("abcdefghijkl")).predict(counts)


def test_a_model_reads_later_tables_as_it_read_the_first(Model, wire, tmp_path):
    table = wire.table[["time"]].assign(
        title=wire.texts, body=[f"{text} {text}" for text in wire.texts[::-1]]
    )
    Model(8).fit(table, text="title").save(tmp_path / "model")
    model = sc.load(tmp_path / "model")
    assert (model.predict(table) == model.predict(wire)).all()
    assert sc.nmi(model.predict(table[["body"]], text="body")[::-1], model.labels_) > 0.7
    with pytest.raises(sc.InputError, match="title"):
        model.predict(table[["time", "body"]])


@pytest.mark.parametrize("form", [list, pd.Series, np.asarray, lambda times: times.astype(str).tolist()])
def test_times_in_the_place_of_y_are_refused(Model, wire, form):
    with pytest.raises(sc.InputError, match="times="):
        Model(8).fit(wire.texts, form(wire.times))


def test_an_example_is_looked_up_by_its_label(Model, wire):
    table = wire.table[1::2]
    examples = Model(8).fit(table).examples_
    assert table.loc[examples.row_label].text.tolist() == examples.text.tolist()
    assert table.iloc[examples.row].text.tolist() == examples.text.tolist()
