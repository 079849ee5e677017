import json
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from conftest import rows_in

import streamclust as sc
from streamclust.present.output import write_csv

PROGRAM = Path(sys.executable).parent / "streamclust"


def test_overlapping_exports(command, result, dated, tmp_path):
    before = pd.read_csv(result / "documents.csv", dtype=str).drop(columns="event")  # which may come late
    topics = pd.read_csv(result / "topics.csv")
    topics.loc[1, "name"] = "Typed in"
    topics.to_csv(result / "topics.csv", index=False, sep=";")
    assert command("rename", result, 0, "=Mine")[0] == 0
    assert "Added 100 rows; 50 had been seen" in command("update", result, tmp_path / "monday.csv")[1]
    assert "Added 0 rows" in command("update", result, tmp_path / "monday.csv")[1]
    pd.concat([dated[480:], dated[599:]]).assign(extra="007").to_json(tmp_path / "t.json", orient="records")
    assert "Added 101 rows" in command("update", result, tmp_path / "t.json")[1]
    after = pd.read_csv(result / "documents.csv", dtype=str)
    assert rows_in(result) == 601 and after[before.columns][:400].equals(before)
    assert after.id.tolist() == [*dated.id, dated.id[599]] and after.extra[600] == "007"
    assert pd.read_csv(result / "topics.csv").name[:2].tolist() == ["'=Mine", "Typed in"]


def test_rows_are_known_by_id_if_asked(command, result, dated, tmp_path):
    dated[390:410].assign(text=dated.text + " (edited storm)").to_csv(tmp_path / "edited.csv", index=False)
    assert "Added 10 rows" in command("update", result, tmp_path / "edited.csv", "--id", "id")[1]


def test_the_order_of_day_and_month_is_remembered(command, dated, tmp_path):
    table = dated.assign(date=pd.to_datetime(dated.date).dt.strftime("%d/%m/%Y"))
    table.to_csv(tmp_path / "history.csv", index=False)
    pd.DataFrame({"date": ["02/03/2024"], "text": ["storm wind"]}).to_csv(tmp_path / "day.csv", index=False)
    command("cluster", tmp_path / "history.csv", "--window", "1d", "-o", tmp_path / "out")
    assert command("update", tmp_path / "out", tmp_path / "day.csv")[0] == 0
    assert sc.load(tmp_path / "out").timeline_.start.max() == pd.Timestamp("2024-03-02", tz="UTC")


def test_merge_and_explain(command, result, tmp_path):
    assert command("merge", result, 1, 3)[0] == 0 == command("update", result, tmp_path / "monday.csv")[0]
    assert 3 not in set(pd.read_csv(result / "documents.csv").topic) and rows_in(result) == 500
    assert "closest rival" in command("explain", result, 450)[1]
    assert "no topic 3" in command("merge", result, 0, 3)[2]


def test_a_bad_update_changes_nothing(command, result, wire_file, tmp_path):
    (tmp_path / "cut.csv").write_text("id,date,text\n1,2024-03-01,storm\n2,2024")
    assert "Line 3" in command("update", result, tmp_path / "cut.csv")[2] and rows_in(result) == 400
    assert "no saved model" in command("update", tmp_path / "nowhere", wire_file)[2]
    command("cluster", wire_file, "--method", "cbtc", "-k", 4, "-o", tmp_path / "cbtc")
    assert "only --method auto" in command("update", tmp_path / "cbtc", wire_file)[2]


def test_two_updates_at_once(result, tmp_path):
    runs = [
        subprocess.Popen([PROGRAM, "update", result, tmp_path / f"{day}.csv"])
        for day in ("monday", "tuesday")
    ]
    assert [run.wait(300) for run in runs] == [0, 0] and rows_in(result) == 600


@pytest.mark.parametrize("as_saved", [float, "{}.0".format, " {} ".format])
def test_an_id_is_the_same_in_any_form(command, dated, tmp_path, as_saved):
    dated.assign(id=range(600))[:400].to_csv(tmp_path / "history.csv", index=False)
    later = dated.assign(id=list(map(as_saved, range(600))), text=dated.text + " edited")[390:410]
    later.to_parquet(tmp_path / "later.parquet")
    command("cluster", tmp_path / "history.csv", "--id", "id", "-o", tmp_path / "out")
    assert "Added 10 rows" in command("update", tmp_path / "out", tmp_path / "later.parquet")[1]
    assert "Added 0 rows" in command("update", tmp_path / "out", tmp_path / "later.parquet")[1]


def test_columns_that_come_and_go(command, dated, tmp_path):
    dated[:400].assign(team="a").to_csv(tmp_path / "history.csv", index=False)
    later = dated[400:500].assign(team="b", Team_="c", body=dated.text, text="peloton", text_input="d")
    later.to_csv(tmp_path / "later.csv", index=False)
    command("cluster", tmp_path / "history.csv", "--stability", "--by", "team", "-o", out := tmp_path / "out")
    measured = pd.read_csv(out / "topics.csv").set_index("topic").stability
    assert command("update", out, tmp_path / "later.csv", "--text", "body")[0] == 0
    assert pd.read_csv(out / "documents.csv").loc[450, ["team", "Team_"]].tolist() == ["b", "c"]
    for row in (50, 450):
        words = [line.split()[0] for line in command("explain", out, row)[1].splitlines()[2:]]
        assert len(words) > 5 and set(words) <= set(dated.text[row].lower().replace(".", "").split())
    assert command("merge", out, 0, 1)[0] == 0
    after = pd.read_csv(out / "topics.csv").set_index("topic").stability
    assert after.dropna().equals(measured.drop([0, 1])) and '"stability":' in (out / "report.html").read_text(
        "utf-8"
    )


def saved(name, tmp_path):
    return shutil.copytree(Path(__file__).parent / "saved" / "format-1" / name, tmp_path / name)


def test_a_format_1_result_can_be_updated(command, wire_file, tmp_path):
    out = saved("result", tmp_path)
    earlier = pd.read_parquet(out / "documents.parquet")
    earlier[["date", "text"]].to_csv(tmp_path / "again.csv", index=False)
    assert "Added 0 rows; 120 had" in command("update", out, tmp_path / "again.csv")[1]
    assert command("update", out, wire_file)[0] == 0 and rows_in(out) == 720
    assert json.loads((out / "run.json").read_text())["format"] == 2


def test_a_format_1_result_keeps_its_names_merges_and_edits(command, dated, tmp_path):
    out = saved(
        "revised-result", tmp_path
    )  # --by desk --id id, renamed, merged, and updated with --text body
    before = {path.stem: pd.read_csv(path, dtype=str) for path in out.glob("*.csv")}
    before["documents"].assign(checked="yes").to_csv(out / "documents.csv", index=False)
    assert "Row 120 is in topic" in command("explain", out, 120)[1] and not (out / ".streamclust").exists()
    assert command("rename", out, 2, "Second")[0] == 0
    after = {name: pd.read_csv(out / f"{name}.csv", dtype=str) for name in before}
    for name in ("documents", "timeline", "topics_by"):
        assert after[name][before[name].columns].equals(before[name])
    assert after["topics"][["topic", "size"]].equals(before["topics"][["topic", "size"]])
    assert not list(out.glob("edited-*/documents.csv"))

    dated[120:200].assign(desk="late", text=dated.text + " edited").to_csv(tmp_path / "c.csv", index=False)
    assert "Added 70 rows; 10 had" in command("update", out, tmp_path / "c.csv")[1] and rows_in(out) == 200
    documents, names = (
        pd.read_csv(out / "documents.csv"),
        pd.read_csv(out / "topics.csv").set_index("topic").name,
    )
    assert names[[0, 2]].tolist() == ["Weather desk", "Second"] and 3 not in {*documents.topic, *names.index}
    assert documents.checked.notna().tolist() == [True] * 130 + [False] * 70


def test_a_format_1_result_keeps_its_stability_and_can_be_overwritten(command, wire_file, tmp_path):
    out = saved("stable-result", tmp_path)
    measured = pd.read_csv(out / "topics.csv").stability
    assert command("rename", out, 0, "Mine")[0] == 0
    assert pd.read_csv(out / "topics.csv").stability.tolist() == pytest.approx(measured.tolist())
    out = saved("revised-result", tmp_path)
    typed = (out / "topics.csv").read_bytes()
    assert command("cluster", wire_file, "-o", out, "--overwrite")[0] == 0 and rows_in(out) == 600
    assert (out / "edited-1" / "topics.csv").read_bytes() == typed and not (out / "topics_by.csv").exists()


def test_rows_from_before_the_start_shift_the_split_timeline(command, dated, tmp_path):
    table = dated.assign(desk=["north", "south", "east"] * 200)
    table[200:].to_csv(tmp_path / "history.csv", index=False)
    stray = table[:2].assign(date=["1900-01-01 00:00:00", "2999-01-01 00:00:00"])
    pd.concat([table[:200], stray]).to_csv(tmp_path / "archive.csv", index=False)
    command(
        "cluster", tmp_path / "history.csv", "--by", "desk", "--window", "1d", "-o", out := tmp_path / "out"
    )
    assert command("update", out, tmp_path / "archive.csv")[0] == 0
    timeline = pd.read_csv(out / "timeline.csv")
    counts = timeline.groupby([timeline.start.str[:10], "desk"])["count"].sum()
    assert counts.to_dict() == table.groupby([table.date.str[:10], "desk"]).size().to_dict()


@pytest.mark.parametrize("options", [[], ["--id", "id"]])
def test_a_folder_of_overlapping_exports_adds_each_row_once(command, result, dated, tmp_path, options):
    pd.concat([dated[590:], dated[599:]]).to_csv(tmp_path / "wednesday.csv", index=False)
    (tmp_path / "wire.csv").unlink(missing_ok=True)
    assert "Added 201 rows" in command("update", result, tmp_path, *options)[1]
    assert "Added 0 rows" in command("update", result, tmp_path, *options)[1]
    assert pd.read_csv(result / "documents.csv", dtype=str).id.tolist() == [*dated.id, dated.id[599]]


def test_every_event_has_its_rows_after_small_updates(command, dated, tmp_path):
    """An event that opens in one update claims rows of earlier ones, wherever they are in the file."""
    quoted = dated.assign(text='"Café",\r\n' + dated.text)
    quoted[:300].sample(frac=1, random_state=0).to_csv(tmp_path / "day.csv", index=False)
    command("cluster", tmp_path / "day.csv", "-o", out := tmp_path / "out")
    claimed = 0
    for start in range(300, 420, 15):
        quoted[start : start + 15].to_csv(tmp_path / "day.csv", index=False)
        assert command("update", out, tmp_path / "day.csv")[0] == 0
        claimed += len(sc.load(out).late_event_labels_)
    documents, events = pd.read_parquet(out / "documents.parquet"), pd.read_csv(out / "events.csv")
    assert (
        claimed and documents.query("event >= 0").groupby("event").size().tolist() == events["size"].tolist()
    )
    write_csv(documents, tmp_path / "afresh.csv")
    assert (out / "documents.csv").read_bytes() == (tmp_path / "afresh.csv").read_bytes()
