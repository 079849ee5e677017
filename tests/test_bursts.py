import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import linalg, sparse
from scipy.stats import binom

import streamclust as sc
from streamclust.bursts.graph import segment
from streamclust.bursts.reweighting import SCHEMES

window = st.integers(0, 40).flatmap(lambda total: st.tuples(st.integers(0, total), st.just(total)))


@given(st.lists(window, min_size=1, max_size=9), st.floats(1.1, 8), st.floats(0, 3))
def test_no_state_path_is_cheaper(windows, alpha, gamma):
    hits, totals = np.array(windows).T
    bursts = sc.kleinberg(hits, totals, alpha, gamma)
    if hits.sum() in (0, totals.sum()):
        assert bursts.empty
        return
    low = hits.sum() / totals.sum()
    cost = -binom.logpmf(hits, totals, np.array([[low], [min(alpha * low, 1 - 1e-6)]]))

    def price(path):
        ups = (np.diff(path, prepend=0) == 1).sum()
        return cost[path, np.arange(len(hits))].sum() + ups * gamma * np.log(len(hits))

    ours = np.zeros(len(hits), int)
    for _, start, end, weight in bursts.itertuples(index=False):
        ours[start : end + 1] = 1
        assert weight == pytest.approx((cost[0] - cost[1])[start : end + 1].sum())
    best = min(price(np.array(path)) for path in itertools.product([0, 1], repeat=len(hits)))
    assert price(ours) == pytest.approx(best, abs=1e-6)


def test_sparse_dense_and_single_series_agree():
    random = np.random.default_rng(0)
    counts, totals = random.binomial(50, random.choice([0, 0.01, 0.4], (40, 30))), np.full(40, 50)
    bursts = sc.kleinberg(counts, totals)
    for form in (sparse.csr_matrix, sparse.csc_array, sparse.coo_array):
        assert sc.kleinberg(form(counts), totals).equals(bursts)
    assert sc.kleinberg(counts[:, 7], totals).weight.tolist() == bursts[bursts.term == 7].weight.tolist()
    heaviest = sc.kleinberg(counts, totals, heaviest=True).set_index("term").weight
    assert len(heaviest) < len(bursts) and heaviest.sort_index().equals(bursts.groupby("term").weight.max())


def test_huge_windows_and_ubiquitous_terms():
    totals = np.array([200_000, 200_000, 10])
    bursts = sc.kleinberg(np.array([totals, [200_000, 0, 0], [150_000, 10, 0]]).T, totals)
    assert np.isfinite(bursts.weight).all() and 0 not in set(bursts.term)
    assert bursts.iloc[0].tolist()[:3] == [1, 0, 0]


@pytest.mark.parametrize(
    ("setting", "message"),
    [({"alpha": 1}, "alpha.*above 1"), ({"alpha": np.nan}, "alpha"), ({"gamma": -1}, "gamma.*at least 0")],
)
def test_impossible_settings(wire, setting, message):
    for call in (lambda: sc.detect_bursts(wire, **setting), lambda: sc.CBTC(3, **setting).fit(wire)):
        with pytest.raises(sc.InputError, match=message):
            call()


@pytest.mark.parametrize(("counts", "totals"), [([5], [4]), ([-1], [4]), ([np.nan], [4]), ([1, 2], [4])])
def test_impossible_counts(counts, totals):
    with pytest.raises(sc.InputError):
        sc.kleinberg(counts, totals)


def test_a_planted_burst_is_dated_and_copies_make_none(wire):
    days = wire.window_index
    texts = [text + " eclipse" * int(20 <= day <= 22) for text, day in zip(wire.texts, days, strict=True)]
    bursts = sc.detect_bursts(sc.Stream(texts + ["lottery jackpot"] * 500, np.r_[days, [40] * 500], window=1))
    assert bursts[bursts.term == "eclipse"][["start", "end"]].to_numpy().tolist() == [[20, 22]]
    assert "lottery" not in set(bursts.term)


@given(st.lists(st.integers(1, 6), min_size=1, max_size=12), st.integers(1, 14))
def test_cliques_stay_apart(sizes, n_groups):
    graph = sparse.csr_array(linalg.block_diag(*(1 - np.eye(size) for size in sizes)))
    clique = np.repeat(range(len(sizes)), sizes)
    groups = segment(graph, n_groups)
    assert len(groups) == min(n_groups, sum(size > 1 for size in sizes))
    assert all(set(group) == set(np.flatnonzero(clique == clique[group[0]])) for group in groups)


@pytest.mark.parametrize("scheme", SCHEMES)
def test_cbtc_on_every_representation(wire, scheme):
    model = sc.CBTC(8, representation=scheme, oversegment=3, heaviest=True, prototype_steps=2).fit(wire)
    labelled = model.labels_ >= 0
    assert len(model.topics_) == 8 and sc.nmi(wire.labels[labelled], model.labels_[labelled]) > 0.4
    assert (model.predict(wire) == model.labels_).all()
