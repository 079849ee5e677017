import shutil
import subprocess
import sys
import time
from pathlib import Path

import pandas as pd
import pytest

import streamclust as sc

PROGRAM = Path(sys.executable).parent / "streamclust"


@pytest.fixture
def dated(wire_table):
    return wire_table.sort_values("date", ignore_index=True)


@pytest.fixture
def result(command, dated, tmp_path):
    dated[:400].to_csv(tmp_path / "history.csv", index=False)
    dated[350:500].to_csv(tmp_path / "monday.csv", index=False)
    dated[480:].to_csv(tmp_path / "tuesday.csv", index=False)
    assert command("cluster", tmp_path / "history.csv", "-o", tmp_path / "out")[0] == 0
    return tmp_path / "out"


def rows_in(out):
    """The number of rows, on which every file of a whole result agrees."""
    counts = [len(pd.read_csv(out / "documents.csv")), len(pd.read_parquet(out / "documents.parquet"))]
    counts += [pd.read_csv(out / "topics.csv")["size"].sum(), sc.load(out).n_rows_seen_]
    assert len(set(counts)) == 1 and f'"rows":{counts[0]}' in (out / "report.html").read_text("utf-8")
    return counts[0]


def test_overlapping_exports(command, result, dated, tmp_path):
    before = pd.read_csv(result / "documents.csv", dtype=str)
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


@pytest.mark.parametrize("written", ["documents.parquet", "model.streamclust", "report.html"])
def test_a_killed_update_leaves_a_whole_result(command, result, tmp_path, written):
    run = subprocess.Popen([PROGRAM, "update", result, tmp_path / "monday.csv"])
    while run.poll() is None and not (tmp_path / ".out.streamclust-new" / written).exists():
        time.sleep(0.0005)
    run.kill()
    run.wait()
    assert rows_in(result) in (400, 500)
    assert command("update", result, tmp_path / "monday.csv")[0] == 0 and rows_in(result) == 500


def test_a_format_1_result_can_be_updated(command, wire_file, tmp_path):
    out = shutil.copytree(Path(__file__).parent / "saved" / "format-1" / "result", tmp_path / "out")
    assert command("update", out, wire_file)[0] == 0 and rows_in(out) == 720
