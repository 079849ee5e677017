"""Saved models. Those in saved/format-1 were written by the release that had that format, and `expected.json`
has what that release made of them. Never regenerate either."""

import json
import pickle
import zipfile
from pathlib import Path

import pandas as pd
import pytest

import streamclust as sc

SAVED = Path(__file__).parent / "saved"
EXPECTED = json.loads((SAVED / "format-1" / "expected.json").read_text())
# What was counted and chosen. Wording and verdicts, such as names and statuses, are worked out afresh.
KEPT = {
    "topics_": ["topic", "size", "distinct"],
    "timeline_": ["topic", "window", "count", "share", "start"],
    "examples_": ["topic", "row", "score", "text"],
    "bursts_": ["term", "start", "end", "weight", "topic"],
    "events_": ["event", "topic", "name", "words", "size", "distinct", "start", "peak", "end"],
    "event_examples_": ["event", "row", "text"],
    "history_": ["time", "change", "topic", "other"],
}


@pytest.fixture(params=["as released", "saved again"])
def opened(request, tmp_path):
    def load(name):
        model = sc.load(SAVED / "format-1" / f"{name}.streamclust")
        if request.param == "saved again":
            model.save(tmp_path / name)
            model = sc.load(tmp_path / name)
        return model

    return load


@pytest.mark.parametrize("name", EXPECTED)
def test_format_1_gives_the_tables_and_predictions_that_it_gave(opened, name):
    model, expected = opened(name), EXPECTED[name]
    assert model.labels_.tolist() == expected["labels"]
    for attribute, then in expected["tables"].items():
        now = getattr(model, attribute)[KEPT[attribute]]
        assert set(then["columns"]) <= set(getattr(model, attribute))
        written = json.loads(now.to_json(orient="values", date_format="iso", double_precision=4))
        assert written == pd.DataFrame(**then)[KEPT[attribute]].to_numpy().tolist(), attribute
    assert model.predict(pd.read_csv(SAVED / "format-1" / "later.csv")).tolist() == expected["predicted"]


def test_format_1_keeps_its_edits_and_goes_on_learning(opened):
    model, then = opened("Running"), EXPECTED["Running"]["updated"]
    events = model.events_.set_index("event")
    model.partial_fit(pd.read_csv(SAVED / "format-1" / "later.csv"))
    assert model.topics_.set_index("topic").name[1] == "Merged by hand" and 3 not in set(model.topics_.topic)
    assert model.topics_["size"].sum() == model.n_rows_seen_ == 260
    assert sc.nmi(then, model.labels_) > 0.8
    assert model.events_.set_index("event").start[events.index].equals(events.start)


def test_every_model_saves_and_loads(Model, wire, tmp_path):
    model = Model(8, stop_words=["report"], tokenizer=str.split).fit(wire)
    model.save(tmp_path / "model")
    with pytest.raises(sc.InputError, match="tokenizer"):
        sc.load(tmp_path / "model")
    loaded = sc.load(tmp_path / "model", tokenizer=str.split)
    assert loaded.get_params() == model.get_params() and loaded.topics_.equals(model.topics_)
    assert (loaded.predict(wire) == model.predict(wire)).all() and loaded.bursts_.equals(model.bursts_)


@pytest.mark.parametrize("name", ["StreamClustering", "CBTC", "DynamicNMF"])
def test_format_1_still_opens(name):
    model = sc.load(SAVED / "format-1" / f"{name}.streamclust")
    assert type(model).__name__ == name and model.topics_["size"].sum() == len(model.labels_) == 120
    (topic,) = model.predict(["court judge trial jury"])
    assert "court" in model.topics_.words[topic] and model.topics_.name[0] == "Named by hand"
    assert model.timeline_["count"].sum() == 120 and len(model.bursts_)


def test_a_format_1_kmeans_still_opens():
    assert sc.load(SAVED / "format-1" / "SphericalKMeans.streamclust").predict([[0, 3], [2, 0]]).tolist() == [
        1,
        0,
    ]


def test_damaged_foreign_and_newer_files(tmp_path):
    whole, path = (SAVED / "format-1" / "StreamClustering.streamclust").read_bytes(), tmp_path / "model"
    flipped = [whole[:at] + bytes([whole[at] ^ 255]) + whole[at + 1 :] for at in (60, 900, 3000)]
    for content in (b"", whole[: len(whole) // 2], pickle.dumps([1]), *flipped):
        path.write_bytes(content)
        with pytest.raises(sc.InputError, match="damaged"):
            sc.load(path)
    for header, message in [({"format": 99}, "newer"), ({"format": 1, "estimator": "Popen"}, "not a saved")]:
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr(
                "model.json", json.dumps(header | {"tokenizer": False, "settings": {"dict": []}})
            )
        with pytest.raises(sc.InputError, match=message):
            sc.load(path)
