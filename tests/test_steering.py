"""Split, drop, seeds and search."""

import numpy as np
import pandas as pd
import pytest

import streamclust as sc
from streamclust.cli.options import seeds_in


def sizes(model):
    return model.topics_.set_index("topic")["size"].to_dict()


def saved(model, tmp_path):
    model.save(tmp_path / "model")
    return sc.load(tmp_path / "model")


def most_of(labels, mask):
    return pd.Series(labels[mask]).mode()[0]


@pytest.mark.parametrize("remembered", [30_000, 250])
def test_a_split_undoes_a_merge_and_every_table_adds_up(wire, remembered):
    model = sc.StreamClustering(8, max_documents=remembered).fit(wire)
    truth, theme = model.labels_, model.topics_.theme[0]
    labels = model.merge([0, 1]).split(0).labels_
    assert sc.nmi(truth, labels) > 0.95 and (labels == truth)[truth > 1].all()
    assert sizes(model) == pd.Series(labels).value_counts().to_dict()
    timeline = model.timeline_.pivot(index="topic", columns="window", values="count").fillna(0)
    assert (timeline == pd.crosstab(labels, wire.window_index)).all(axis=None)
    assert (labels[model.examples_.row] == model.examples_.topic).all() and 8 in set(model.examples_.topic)
    assert model.topics_.set_index("topic").theme[8] == theme and model.topics_.distinct.sum() == len(wire)


def test_a_split_survives_saving_and_refits(tmp_path):
    wire = sc.newswire(900)
    model = sc.StreamClustering().fit(wire[:300]).split(0, into=3)
    parts, first = [0, *model.topics_.topic[-2:]], model.labels_
    for start in range(300, 900, 200):
        model = saved(model, tmp_path).partial_fit(wire[start : start + 200])
    assert (model.topics_.set_index("topic").merged_into[parts] == -1).all()
    inside = np.isin(first, parts)
    assert (model.predict(wire[:300])[inside] == first[inside]).all()
    assert sum(sizes(model.split(1)).values()) == model.timeline_["count"].sum() == 900


def test_dropped_rows_are_leftovers(Model, wire, tmp_path):
    model = Model(8).fit(wire)
    junk = np.isin(model.labels_, [2, 5])
    model = saved(model.rename(2, "Spam").drop(2).drop(5), tmp_path)
    (rest,) = model.topics_.query("leftovers").itertuples()
    assert ((model.labels_ == rest.topic) == junk).all() and not {2, 5} & set(sizes(model))
    assert model.themes_.query("leftovers")[["name", "size"]].to_numpy().tolist() == [[rest.name, junk.sum()]]
    assert "Leftovers" in rest.name and (model.predict(wire[junk]) == rest.topic).mean() > 0.9
    with pytest.raises(sc.InputError, match="is the leftovers"):
        model.drop(rest.topic)


def test_later_junk_is_dropped_too(wire):
    model = sc.StreamClustering().fit(wire[::2])
    model.drop(most_of(model.labels_, wire.labels[::2] == "floods")).partial_fit(wire[1::2])
    rest = model.topics_.query("leftovers").topic.item()
    assert ((model.labels_ == rest) == (wire.labels[1::2] == "floods")).mean() > 0.97


@pytest.mark.parametrize("k", [None, 3])
def test_a_seed_is_a_topic_and_reaches_past_its_words(wire, k, tmp_path):
    with pytest.warns(sc.StreamWarning, match="'Zoo'"):
        model = sc.StreamClustering(k, seeds={"Water": ["floods"], "Zoo": "zebra crossing"}).fit(wire[::2])
    water, floods = model.topics_.query("name == 'Water'").topic.item(), wire.labels == "floods"
    assert (model.labels_[floods[::2]] == water).mean() > 0.95 and len(model.topics_) == (k or 8)
    model = saved(model, tmp_path).partial_fit([*wire.texts[1::2], "Zebras were crossing the river"])
    assert (model.labels_[:-1][floods[1::2]] == water).mean() > 0.9
    assert model.given_names_[model.labels_[-1]] == "Zoo"


@pytest.mark.parametrize(
    "seeds", [["flood"], {"A": []}, {"A": [1]}, {2: ["x"]}, dict.fromkeys("ABC", "flood")]
)
def test_bad_seeds(wire, seeds):
    with pytest.raises(sc.InputError, match="seed"):
        sc.StreamClustering(2, seeds=seeds).fit(wire)


def test_find(Model, wire):
    texts = [text.replace("judge", "Erdoğan") for text in wire.texts]
    model = Model(8).fit(texts, times=wire.times).rename(3, "Lost bags")
    for query, word in [("FLOODS", "flood"), ("erdogan", "Erdoğan")]:
        found = model.find(query)
        assert found.score.is_monotonic_decreasing
        assert found.query("kind == 'topic'").topic.iloc[0] == most_of(
            model.labels_, [word in each for each in texts]
        )
    assert model.find("bag").topic.tolist() == [3] and model.find("zebra").empty
    with pytest.raises(sc.InputError, match="no word"):
        model.find("the")


def test_find_gives_events():
    model = sc.StreamClustering().fit(sc.newswire())
    event = model.events_.nlargest(1, "weight").iloc[0]
    assert model.find(event.words).query("kind == 'event'").event.iloc[0] == event.event


def test_the_commands(command, wire_table, tmp_path):
    out, seeds = tmp_path / "out", tmp_path / "seeds.txt"
    wire_table.loc[7, "text"] += " Erdoğan"
    wire_table[:400].assign(theme="mine").to_csv(tmp_path / "first.csv", index=False)
    wire_table[400:].to_csv(tmp_path / "later.csv", index=False)
    seeds.write_text("Water: floods, river bank\n")
    assert command("cluster", tmp_path / "first.csv", "-k", 4, "--seeds", seeds, "-o", out)[0] == 0
    themes = pd.read_csv(out / "themes.csv")
    themes.assign(name=["Typed", *themes.name[1:]]).to_csv(out / "themes.csv", index=False)
    for arguments in [["update", tmp_path / "later.csv"], ["split", 0, "--into", 3], ["drop", 1]]:
        assert command(arguments[0], out, *arguments[1:])[0] == 0
    rows, topics = pd.read_csv(out / "documents.csv"), pd.read_csv(out / "topics.csv", index_col="topic")
    assert len(rows) == 600 and rows.topic.value_counts().to_dict() == topics["size"].to_dict()
    assert rows.theme.equals(rows.topic.map(topics.theme)) and rows.theme_input[0] == "mine"
    assert topics.leftovers.sum() == 1 and 1 not in topics.index and len(topics) >= 6
    assert (
        pd.read_csv(out / "themes.csv").name[0] == "Typed" and "Water" in sc.load(out).given_names_.values()
    )
    assert (
        "Erdoğan" in command("search", out, "erdogan")[1] and "Nothing" in command("search", out, "zebra")[1]
    )
    assert "Topics" in command("search", out, "floods")[1] and "no topic 99" in command("split", out, 99)[2]


@pytest.mark.parametrize(
    "text", ["A, b: x, y z\n\n", '{"A, b": ["x", "y z"]}', 'name,phrases\nA,"x, y z"', "\ufeffA;x\r\nA;y z"]
)
def test_files_of_seeds(text, tmp_path):
    (tmp_path / "seeds").write_text(text, "utf-8")
    ((name, phrases),) = seeds_in(tmp_path / "seeds").items()
    assert name == ("A, b" if "b" in text else "A") and phrases == ["x", "y z"]
