import re
from collections import Counter

import numpy as np
import pytest
import Stemmer
from hypothesis import given
from hypothesis import strategies as st
from sklearn.preprocessing import normalize
from sklearn.utils.estimator_checks import parametrize_with_checks

import streamclust as sc
from streamclust.text.corpus import prepare
from streamclust.text.stop_lists import stop_words
from streamclust.text.terms import TermRules, count_terms


def words(*texts, **settings):
    return set(prepare(list(texts), **settings).words)


@given(st.lists(st.text("aeistrnÉé 2,\n'-", max_size=40), max_size=8))
def test_counts_match_a_plain_tokeniser(texts):
    terms = count_terms(texts, TermRules())
    for text, row in zip(texts, terms.counts.toarray(), strict=True):
        kept = [word for word in re.findall(r"\w\w+", text.lower()) if not word.isdigit()]
        expected = Stemmer.Stemmer("english").stemWords(
            [word for word in kept if word not in stop_words("en")]
        )
        assert {stem: count for stem, count in zip(terms.stems, row, strict=True) if count} == Counter(
            expected
        )


@given(st.lists(st.text(st.characters(), max_size=30), max_size=6))
def test_any_text_keeps_its_row(texts):
    assert len(prepare(texts).row_windows) == len(texts)


def test_codes_are_terms_except_for_the_paper():
    assert words("covid19 MH370 #S1 flight 2014") == {"covid19", "mh370", "s1", "flight"}
    assert words("covid19 MH370 #S1 flight 2014", preprocessing="paper") == {"flight"}


@pytest.mark.parametrize(
    "noise",
    [
        "https://example.com/news/item?id=7&ref=feed",
        "http: //t. co/Ab12x",
        "https://twitter .com/desk/status/123",
        "www.example.org",
        "bit.ly/3abc",
        "@newsdesk desk@example.com",
        '<div class="story lead"><br/></div>&nbsp;&amp;',
        "<style>p {color: red}</style>",
        "\nOn Tuesday 5 March, Help Desk <desk@example.com> wrote:\n",
    ],
)
def test_web_noise_gives_no_terms(noise):
    assert words(f"harbour {noise} #ferry") == {"harbour", "ferry"}


def test_own_stop_words_and_tokenizer():
    assert words("Acme ferries and the ferry port", stop_words=["ACME", "ferry"]) == {"port"}
    assert words("C++|R|machine learning", tokenizer=lambda text: text.split("|")) == {
        "c++",
        "r",
        "machine learning",
    }


@given(st.integers(0, 1000), st.integers(1, 6), st.sampled_from(["random", "k-means++"]))
def test_kmeans_ends_at_a_fixed_point(seed, k, init):
    points = np.random.default_rng(seed).normal(size=(40, 5))
    model = sc.SphericalKMeans(k, init=init, random_state=seed).fit(points)
    sums = np.array([normalize(points)[model.labels_ == cluster].sum(axis=0) for cluster in range(k)])
    assert np.allclose(model.cluster_centers_, normalize(sums), atol=1e-5)
    assert (model.labels_ == (points @ normalize(sums).T).argmax(axis=1)).all()
    assert model.cohesion_ == pytest.approx(np.linalg.norm(sums, axis=1).sum(), rel=1e-5)


@parametrize_with_checks(
    [sc.SphericalKMeans(3), sc.StreamClustering(), sc.CBTC(2), sc.DynamicNMF()],
    expected_failed_checks=lambda model: (
        {} if isinstance(model, sc.SphericalKMeans) else {"check_clustering": "its blobs are not counts"}
    ),
)
def test_scikit_learn_checks(estimator, check):
    check(estimator)
