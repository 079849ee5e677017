"""Meaning beside words: the built-in vectors, a real transformer, functions and given embeddings."""

import json
import logging
import zipfile

import dask.dataframe as dd
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.preprocessing import normalize

import streamclust as sc
from streamclust.discover.cells import nearest_rows
from streamclust.text.vectors import text_codes

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
# Written for this test. Within a subject, few of the questions share a term.
SUBJECTS = {
    "delivery": """My parcel never came | Still waiting for the delivery | Where is my package? | The shipment is late
        | When will the courier arrive? | The courier lost my parcel | Shipping takes too long | Track my package
        | The postman left nothing | Delivery was promised for Monday | Has my shipment been dispatched?
        | The box went to the wrong address""",
    "login": """I forgot my password | Cannot sign in | The login page rejects me | Locked out of my account
        | Reset my passcode | My username is not recognised | Authentication keeps failing | Unlock my account
        | The verification code is invalid | Change my login credentials | Wrong password again
        | Two-factor authentication is broken""",
    "refund": """I want my money back | Please refund me | You charged me twice | Reimburse the fee
        | The invoice is too high | I was billed wrongly | Reverse this payment | A refund of the extra charge
        | Return my money | I was overcharged | Cancel the duplicate payment | Why this fee on my bill?""",
}
QUESTIONS = [text.strip() for texts in SUBJECTS.values() for text in texts.split("|")]
TRUTH = np.repeat(range(3), 12)


def reversed_vectors(texts):
    return text_codes(texts)[:, ::-1]


@pytest.fixture(scope="module")
def short():
    wire = sc.newswire(900, length=4)
    desks = np.unique(wire.labels, return_inverse=True)[1]
    return wire, desks, np.eye(8, 16)[desks] + np.random.default_rng(0).normal(1, 0.3, (900, 16))


def test_the_default_joins_questions_that_share_no_word():
    plain, default = (sc.StreamClustering(3, encoder=each).fit(QUESTIONS) for each in (None, "auto"))
    assert default.meaning_helped_ and not plain.meaning_helped_ and plain.meaning_weight_ == 0
    assert sc.nmi(TRUTH, default.labels_) > sc.nmi(TRUTH, plain.labels_) + 0.3


def test_minilm_serves_fit_predict_and_update(tmp_path, command, caplog):
    with caplog.at_level(logging.INFO, "streamclust"):
        model = sc.StreamClustering(3, encoder=MINILM).fit(QUESTIONS)
    assert sc.nmi(TRUTH, model.labels_) > 0.85 and any("Encoding [" in line for line in caplog.messages)
    model.save(tmp_path / "model")
    unseen = ["Freight undelivered, mailman absent", "Logon passphrase denied", "Repay those dollars"]
    expected = [np.bincount(model.labels_[subject == TRUTH]).argmax() for subject in range(3)]
    assert sc.load(tmp_path / "model").predict(unseen).tolist() == expected

    for name, texts in {"first": QUESTIONS, "later": unseen}.items():
        pd.DataFrame({"text": texts}).to_csv(tmp_path / f"{name}.csv", index=False)
    out = tmp_path / "out"
    assert MINILM in command("cluster", tmp_path / "first.csv", "-k", 3, "--encoder", MINILM, "-o", out)[1]
    assert "encoder can only" in command("update", out, tmp_path / "later.csv", "--encoder", "auto")[2]
    assert command("update", out, tmp_path / "later.csv")[0] == 0
    assert pd.read_csv(out / "documents.csv").topic[-3:].tolist() == expected


def test_an_encoder_that_is_missing_or_brings_code_is_refused(tmp_path):
    with pytest.raises(sc.InputError, match="no sentence-transformers model"):
        sc.StreamClustering(encoder=tmp_path).fit(QUESTIONS)
    (tmp_path / "modules.json").write_text(
        json.dumps([{"idx": 0, "name": "0", "path": "", "type": "own.Module"}])
    )
    (tmp_path / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w').close()\nclass Module: ...\n")
    with pytest.raises(sc.InputError, match="trust_remote_code"):
        sc.StreamClustering(encoder=tmp_path).fit(QUESTIONS)
    assert not (tmp_path / "ran").exists()


def test_a_function_is_not_saved_and_is_asked_for(tmp_path):
    model = sc.StreamClustering(3, encoder=reversed_vectors).fit(QUESTIONS)
    model.save(path := tmp_path / "model")
    assert b"reversed_vectors" not in zipfile.ZipFile(path).read("model.json")
    assert sc.load(path).topics_.equals(model.topics_)
    with pytest.raises(sc.InputError, match=r"load\(path, encoder="):
        sc.load(path).predict(["late parcel"])
    with pytest.raises(sc.InputError, match="earlier ones had 256"):
        sc.load(path, encoder=lambda texts: np.ones((len(texts), 5))).predict(["late parcel"])
    later = ["late parcel", "password lost", "refund the fee"]
    assert (sc.load(path, encoder=reversed_vectors).predict(later) == model.predict(later)).all()


def test_later_batches_take_embeddings(short):
    wire, desks, points = short
    model = sc.StreamClustering(8).fit(wire[:600], embeddings=points[:600])
    with pytest.warns(sc.StreamWarning, match="words alone"):
        by_words = sc.nmi(desks[600:], model.predict(wire[600:]))
    assert sc.nmi(desks[600:], model.predict(wire[600:], embeddings=points[600:])) > by_words + 0.1
    assert (
        sc.nmi(desks[600:], model.partial_fit(wire[600:], embeddings=points[600:]).labels_) > by_words + 0.1
    )
    with pytest.raises(sc.InputError, match="fitted without embeddings"):
        sc.StreamClustering(8).fit(wire[:600]).predict(wire[600:], embeddings=points[600:])


def test_useless_vectors_change_nothing(short):
    wire, _, points = short
    noise, constant = np.random.default_rng(1).permutation(points), np.ones_like(points)
    models = [sc.StreamClustering(8).fit(wire, embeddings=each) for each in (noise, constant)]
    assert not any(model.meaning_helped_ for model in models)
    assert sc.nmi(models[0].labels_, models[1].labels_) > 0.99


@pytest.mark.parametrize("kind", ["German", "Chinese", "long"])
def test_english_vectors_leave_other_texts_alone(kind):
    random = np.random.default_rng(0)
    frame, words = {
        "German": (
            "Die {} und der {} sind nicht mit dem {} da",
            "Karte Konto Bank Zug Gleis Bahn Regen Sturm Wind",
        ),
        "Chinese": ("今天的{}和{}都是关于{}的", "银行 股票 基金 足球 比赛 球员 学校 考试 老师"),
        "long": (
            "The {} and the {} were with the {}. " * 15,
            "card bank loan train rail track rain storm wind",
        ),
    }[kind]
    groups = np.reshape(words.split(), (3, 3))
    texts = [frame.format(*random.choice(groups[row % 3], frame.count("{}"))) for row in range(90)]
    plain, default = (sc.StreamClustering(3, encoder=each).fit(texts) for each in (None, "auto"))
    assert not default.meaning_helped_ and (default.labels_ == plain.labels_).all()


def test_the_users_stop_words_have_no_meaning():
    encoder = sc.StreamClustering(3, stop_words=["parcel"]).fit(QUESTIONS).state_.encoder
    with_it, without, other = encoder.meanings(["late parcels", "late", "late packages"])
    assert (with_it == without).all() and (other != without).any()


def test_neither_order_nor_threads_nor_company_matter():
    wire = sc.newswire(2500, length=5)
    order = np.random.default_rng(0).permutation(2500)
    one, other = sc.StreamClustering(8, n_jobs=1).fit(wire), sc.StreamClustering(8, n_jobs=3).fit(wire[order])
    assert one.meaning_helped_ and (one.labels_[order] == other.labels_).all()
    later = sc.newswire(20, length=6).texts
    assert one.predict(later).tolist() == [one.predict([text])[0] for text in later]


def test_dask_uses_the_encoder():
    table = sc.newswire(1200, length=6).table.drop_duplicates("text")
    frame = dd.concat([dd.from_pandas(table, npartitions=3), dd.from_pandas(table[:0], npartitions=1)])
    spread, whole = (
        sc.StreamClustering(8, encoder=reversed_vectors, max_documents=400, window="1d").fit(each)
        for each in (frame, table)
    )
    assert spread.meaning_weight_ == pytest.approx(whole.meaning_weight_, abs=0.01) and whole.meaning_helped_
    assert sc.nmi(spread.labels_.compute(), whole.labels_) > 0.97


@pytest.mark.parametrize(
    ("encoder", "message"),
    [
        (3, "encoder must be"),
        ("", "encoder must be"),
        (lambda texts: [[1.0]], "rows of finite numbers"),
        (lambda texts: np.full((len(texts), 4), np.nan), "rows of finite numbers"),
        (lambda texts: texts, "rows of finite numbers"),
    ],
)
def test_a_bad_encoder_is_named(encoder, message):
    with pytest.raises(sc.InputError, match=message):
        sc.StreamClustering(encoder=encoder).fit(QUESTIONS)


@given(st.integers(1, 60), st.integers(0, 20), st.integers(1, 8), st.integers(0, 99))
def test_the_search_by_cells_is_exact_within_its_budget(size, later, width, seed):
    random = np.random.default_rng(seed)
    rows = normalize(random.normal(size=(size + later, width))).astype(np.float32)
    first = size if later else 0
    found, cosines = nearest_rows(rows, random.permutation(size), 5, first)
    exact = np.pad((rows @ rows.T - 2 * np.eye(len(rows)))[first:, :size].clip(0), ((0, 0), (0, 5)))
    assert np.allclose(cosines, -np.sort(-exact)[:, :5], atol=1e-5)
    assert np.allclose(np.take_along_axis(exact, found, axis=1)[cosines > 0], cosines[cosines > 0], atol=1e-5)
