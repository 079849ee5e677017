import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import roc_auc_score

import streamclust as sc


def test_a_subject_that_returns_is_one_topic_with_two_events():
    wire = sc.newswire(2400, length=20)
    random = np.random.default_rng(0)
    years = random.integers(1950, 2020, len(wire))
    floods = wire.labels == "floods"
    years[floods] = random.choice([1955, 1956, 2011, 2012], floods.sum())
    model = sc.StreamClustering().fit(wire.texts, times=years)
    topic = np.bincount(model.labels_[floods]).argmax()
    events = model.events_[model.events_.topic == topic]
    assert (model.labels_[floods] == topic).mean() > 0.95
    assert events[["start", "end"]].to_numpy().tolist() == [[1955, 1956], [2011, 2012]]
    assert np.bincount(model.event_labels_ + 1)[1:].tolist() == model.events_["size"].tolist()


def test_time_helps_when_it_can_and_says_so():
    wire = sc.newswire(length=8)
    timed, untimed = (sc.StreamClustering(8, use_time=use).fit(wire) for use in (True, False))
    assert timed.time_helped_
    assert sc.nmi(wire.labels, timed.labels_) > sc.nmi(wire.labels, untimed.labels_) + 0.02
    for seed in range(3):
        shuffled = np.random.default_rng(seed).permutation(wire.times)
        assert not sc.StreamClustering(8).fit(wire.texts, times=shuffled).time_helped_


def test_confidence_ranks_mistakes_and_chatter_low():
    wire = sc.newswire(length=8)
    vocabulary = sorted(set(" ".join(wire.texts).lower().replace(".", "").split()))
    random = np.random.default_rng(0)
    chatter = [" ".join(random.choice(vocabulary, 8)) for _ in range(60)]
    model = sc.StreamClustering(8).fit(wire.texts + chatter, times=wire.times[[*range(1200), *range(60)]])
    labels, sure = model.labels_[:1200], model.confidence_
    majority = {
        topic: max(set(wire.labels), key=list(wire.labels[labels == topic]).count) for topic in range(8)
    }
    assert roc_auc_score([majority[topic] for topic in labels] == wire.labels, sure[:1200]) > 0.8
    assert roc_auc_score(np.arange(1260) < 1200, sure) > 0.8 and sure.min() >= 0 and sure.max() <= 1


def test_a_pasted_message_and_its_retweets_take_nothing_over(wire):
    spam = [f"RT @fan{n}: huge river rally prize today https://t.co/a{n} code{n}" for n in range(500)]
    model = sc.StreamClustering().fit(wire.texts + spam, times=wire.times[[*range(600), *[7] * 500]])
    assert len(model.topics_) == 8 and sc.nmi(wire.labels, model.labels_[:600]) > 0.85
    assert (model.labels_[600:] == -1).all() and model.labels_[:600].min() == 0
    assert model.topics_["size"].sum() == model.topics_.distinct.sum() == 600
    assert "prize" not in " ".join([*model.topics_.words, *model.bursts_.term])


def test_a_stock_quote_is_no_topic(wire):
    quote = "\n\nOn Monday, Help Desk <desk@example.com> wrote:\n> Your ticket reached our helpful team\n> Kindly await"
    texts = [text + quote * (row % 3 == 0) for row, text in enumerate(wire.texts)]
    assert (
        sc.StreamClustering(window="1d").fit_predict(texts, times=wire.times)
        == sc.StreamClustering().fit_predict(wire)
    ).all()


def test_embeddings_add_what_the_words_lack():
    wire = sc.newswire(800, length=4)
    desks = np.unique(wire.labels, return_inverse=True)[1]
    points = np.eye(8, 16)[desks] + np.random.default_rng(0).normal(1, 0.3, (800, 16))
    plain, helped = (sc.StreamClustering(8).fit(wire, embeddings=each) for each in (None, points))
    assert sc.nmi(desks, helped.labels_) > sc.nmi(desks, plain.labels_) + 0.2
    with pytest.raises(sc.InputError, match="800 rows"):
        sc.StreamClustering().fit(wire, embeddings=points[1:])


def test_a_sample_is_enough():
    wire = sc.newswire(5000)
    whole, sampled = (sc.StreamClustering(max_documents=size).fit(wire) for size in (5000, 500))
    assert sc.nmi(wire.labels, sampled.labels_) > sc.nmi(wire.labels, whole.labels_) - 0.02


def test_a_thin_sample_of_short_texts_is_enough():
    wire = sc.newswire(5000, length=6)
    whole, sampled = (sc.StreamClustering(8, max_documents=size).fit(wire) for size in (5000, 500))
    assert sc.nmi(wire.labels, sampled.labels_) > sc.nmi(wire.labels, whole.labels_) - 0.02
    assert sampled.time_helped_ and sampled.time_bits_ < 1.2 * whole.time_bits_


def test_pooling_does_not_depend_on_threads_or_order():
    wire, order = sc.newswire(9000, length=6), np.random.default_rng(0).permutation(9000)
    one = sc.StreamClustering(max_documents=2500, n_jobs=1).fit(wire)
    three = sc.StreamClustering(max_documents=2500, n_jobs=3).fit(wire[order])
    assert (one.labels_[order] == three.labels_).all() and (one.confidence_[order] == three.confidence_).all()


def test_pooling_finds_no_use_for_shuffled_times():
    wire = sc.newswire(4000, length=6)
    for seed in range(3):
        shuffled = np.random.default_rng(seed).permutation(wire.times)
        assert not sc.StreamClustering(8, max_documents=400).fit(wire.texts, times=shuffled).time_helped_


def test_embeddings_help_past_the_sample():
    wire = sc.newswire(3000, length=4)
    desks = np.unique(wire.labels, return_inverse=True)[1]
    points = np.eye(8, 16)[desks] + np.random.default_rng(0).normal(1, 0.3, (3000, 16))
    plain, helped = (
        sc.StreamClustering(8, max_documents=500).fit(wire, embeddings=each) for each in (None, points)
    )
    assert sc.nmi(desks, helped.labels_) > sc.nmi(desks, plain.labels_) + 0.1


@settings(max_examples=25)
@given(
    st.integers(51, 400), st.integers(3, 300), st.floats(0.005, 0.5), st.integers(0, 3), st.integers(0, 99)
)
def test_any_counts_past_the_sample(size, n_terms, density, k, seed):
    random = np.random.default_rng(seed)
    counts = random.poisson(density, (size, n_terms)) + np.eye(size, n_terms, dtype=int)
    times = np.where(random.random(size) < 0.2, np.nan, random.integers(30, size=size))
    model = sc.StreamClustering(k or None, max_documents=50, min_df=1).fit(counts, times=times)
    assert ((model.labels_ >= 0) == counts.any(axis=1)).all() and k in (0, len(model.topics_))
    assert model.topics_["size"].tolist() == np.bincount(model.labels_ + 1)[1:].tolist()
    assert ((model.confidence_ >= 0) & (model.confidence_ <= 1)).all()


texts = st.lists(st.sampled_from(["storm", "wind", "court", "judge", "goal", "the", "x1"]), max_size=4).map(
    " ".join
)


@settings(max_examples=40)
@given(st.lists(st.tuples(texts, st.none() | st.integers(0, 30)), min_size=1, max_size=40), st.integers(0, 6))
def test_any_small_corpus(rows, k):
    words, times = zip(*rows, ("storm", 3), strict=True)
    model = sc.StreamClustering(min(k, len(words)) or None).fit(words, times=times)
    assert ((model.labels_ >= 0) == [bool(set(text.split()) - {"the"}) for text in words]).all()
    assert model.topics_["size"].tolist() == np.bincount(model.labels_ + 1)[1:].tolist()
    assert np.isfinite(model.confidence_).all() and set(model.events_.topic) <= set(model.labels_)
