import hashlib
import io
import tarfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import entropy
from sklearn.cluster import KMeans

import streamclust as sc
from streamclust.generate.collections import CHECKSUMS


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(-1, 3)), min_size=2, max_size=30))
def test_metrics_match_their_definitions(pairs):
    true, found = np.array(pairs).T
    table = pd.crosstab(true, found).to_numpy()
    classes, clusters = table.sum(axis=1), table.sum(axis=0)
    assert sc.purity(true, found) == pytest.approx(table.max(axis=0).sum() / len(true))
    matched = (2 * table / np.add.outer(classes, clusters)).max(axis=1)
    assert sc.f_measure(true, found) == pytest.approx(np.average(matched, weights=classes))
    both, by_class, by_cluster = ((counts * (counts - 1)).sum() for counts in (table, classes, clusters))
    assert sc.pair_f1(true, found) == pytest.approx(
        2 * both / (by_class + by_cluster) if by_class + by_cluster else 1
    )
    entropies = entropy(classes), entropy(clusters)
    expected = (sum(entropies) - entropy(table.ravel())) / max(entropies) if max(entropies) else 1
    assert sc.nmi(true, found) == pytest.approx(expected, abs=1e-9)


def test_methods_never_see_the_truth(wire):
    seen = []

    def spy(stream):
        seen.append(stream)
        return np.zeros(len(stream), int)

    stream = sc.shift_stream(wire.texts, wire.labels, window_size=60)
    table = sc.compare([spy, KMeans(5, random_state=0), sc.CBTC(5)], [stream], by_window=True).set_index(
        "method"
    )
    assert len(seen) == stream.n_windows and all(len(set(part.window_index)) == 1 for part in seen)
    assert all(part.labels is part.ids is part.table is part.truth is None for part in seen)
    assert table.window_nmi["spy"] == 0 and table.window_nmi["CBTC"] > 0.4 and table.count_error["spy"] > 3


def test_a_method_that_loses_rows_is_caught(wire):
    with pytest.raises(sc.InputError, match="3 labels for 600"):
        sc.compare(lambda stream: [0, 1, 2], wire)


@pytest.mark.parametrize("coherence", ["npmi", "tc-w2v"])
def test_dynamic_nmf_links_window_topics(coherence):
    wire = sc.newswire(3000, length=30)
    stream = sc.shift_stream(wire.texts, wire.labels, k=4, window_size=200, shift_prob=0, max_windows=4)
    gap = sc.Stream(stream.texts, np.where(stream.times == 3, 5, stream.times), stream.labels, window=1)
    model = sc.DynamicNMF(4, k_range=(4, 8), coherence=coherence).fit(gap)
    assert (model.window_k_ > 0).tolist() == [True, True, True, False, False, True]
    assert (model.window_labels_ < model.window_k_[gap.window_index]).all()
    assert pd.Series(model.labels_).groupby([gap.window_index, model.window_labels_]).nunique().max() == 1
    assert sc.nmi(gap.labels, model.labels_) > 0.8


def archive(files):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as tar:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text)
            tar.addfile(member, io.BytesIO(text.encode("latin-1")))
    return buffer.getvalue()


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("STREAMCLUST_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as http:
        threading.Thread(target=http.serve_forever).start()
        yield f"http://127.0.0.1:{http.server_port}"
        http.shutdown()


POST = "Newsgroups: sci.space\nSubject: Launch\nDate: 5 Apr 93 09:30:00 EDT\n\nThe café is orbital.\n"
ITEM = '<REUTERS NEWID="1"><DATE>2-MAR-1987 10:00:00.00</DATE><TOPICS><D>tin</D><D>zinc</D></TOPICS>'
ITEM += '<TEXT TYPE="UNPROC">&#2;METALS RISE&#3;</TEXT></REUTERS>'


def test_loaders_download_once(server, tmp_path):
    (tmp_path / "news.tar.gz").write_bytes(archive({"20_newsgroups/sci.space/101": POST}))
    (tmp_path / "wire.tar.gz").write_bytes(archive({"reut2-000.sgm": ITEM, "README.txt": "Synthetic"}))
    for _ in range(2):
        news, wire = sc.load_newsgroups(f"{server}/news.tar.gz"), sc.load_reuters(f"{server}/wire.tar.gz")
        assert news.texts == ["Launch\n\nThe café is orbital.\n"] and news.labels.tolist() == ["sci.space"]
        assert news.times[0] == pd.Timestamp("1993-04-05 13:30Z")
        assert wire.texts == ["METALS RISE"]
        assert wire.table.topics[0] == ["tin", "zinc"]
        assert wire.labels[0] == ""
        for path in tmp_path.glob("*.tar.gz"):
            path.unlink()


@pytest.mark.parametrize("name", ["cut.tar.gz", "absent.tar.gz"])
def test_a_failed_download_is_not_cached(server, tmp_path, name):
    (tmp_path / "cut.tar.gz").write_bytes(archive({"group/1": POST})[:-20])
    with pytest.raises(sc.InputError, match="pass its path"):
        sc.load_newsgroups(f"{server}/{name}")
    assert not list((tmp_path / "cache").iterdir())


def test_an_archive_must_match_its_checksum(server, tmp_path, monkeypatch):
    content, address = archive({"group/1": POST}), f"{server}/news.tar.gz"
    monkeypatch.setitem(CHECKSUMS, address, hashlib.sha256(content).hexdigest())
    (tmp_path / "news.tar.gz").write_bytes(archive({"group/2": POST}))
    with pytest.raises(sc.InputError, match="SHA256"):
        sc.load_newsgroups(address)
    assert not list((tmp_path / "cache").iterdir())
    (tmp_path / "news.tar.gz").write_bytes(content)
    assert sc.load_newsgroups(address).ids.tolist() == ["group/1"]


def test_several_draws_give_the_mean_and_the_spread():
    def draw(seed):
        return sc.newswire(150, random_state=seed)

    def first_word(stream):
        return [text.split()[1] for text in stream.texts]

    (row,) = sc.compare(first_word, draw, draws=3, baselines=False).itertuples()
    scores = [sc.nmi(stream.labels, first_word(stream)) for stream in map(draw, range(3))]
    expected = (3, np.mean(scores), np.std(scores, ddof=1), min(scores), max(scores))
    assert (row.draws, row.nmi, row.nmi_sd, row.nmi_min, row.nmi_max) == pytest.approx(expected)
