"""The result folder is the user's too: nothing of theirs is lost, whatever happens to a command."""

import csv
import errno
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from conftest import rows_in
from hypothesis import given
from hypothesis import strategies as st

import streamclust as sc
from streamclust.core.folders import locked
from streamclust.present.kept import Kept
from streamclust.present.output import write_csv


def table(path, **options):
    return pd.read_csv(path, dtype=str, keep_default_na=False, **options)


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and ".streamclust" not in path.parts)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def changes(out):
    return [("rename", out, 0, "Mine"), ("update", out, out.parent / "monday.csv"), ("merge", out, 1, 2)]


def test_files_of_the_user_survive_every_command(command, result, tmp_path):
    mine = [
        "documents/today.csv",
        "documents/part-00000.parquet",
        "topics_by.csv",
        "old/topics.csv",
        ".hidden",
    ]
    for name in mine:
        (result / name).parent.mkdir(exist_ok=True)
        shutil.copy(tmp_path / "tuesday.csv", result / name)
    again = ("cluster", tmp_path / "history.csv", "-o", result, "--overwrite")
    for arguments in [*changes(result), ("update", result, result / mine[0]), again]:
        assert command(*arguments)[0] == 0
        assert {contents(result)[name] for name in mine} == {(tmp_path / "tuesday.csv").read_bytes()}
    assert "topics_by.csv is in the way" in command(*again, "--by", "id")[2]
    assert not list(result.glob("edited-*")) and [path.name for path in tmp_path.glob(".*")] == []


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("topics.csv", ["cluster"]),
        ("run.json", ["cluster"]),
        ("report.html/index.html", ["cluster"]),
        ("documents/a.txt", ["cluster", "--scheduler", "local"]),
        ("truth.csv", ["generate", "shift"]),
        ("window-01/a/1.txt", ["generate", "shift", "--format", "folders"]),
    ],
)
def test_a_file_in_the_way_is_named_before_the_work_starts(command, wire, tmp_path, name, arguments):
    wire.table.to_parquet(tmp_path / "wire.parquet")
    (tmp_path / "out" / name).parent.mkdir(parents=True)
    (tmp_path / "out" / name).write_text("mine")
    status, _, errors = command(*arguments, tmp_path / "wire.parquet", "-o", tmp_path / "out", "--overwrite")
    assert status == 1 and errors.startswith("Error") and f"{name.split('/')[0]} is in the way" in errors
    assert contents(tmp_path / "out") == {name: b"mine"} and len(list((tmp_path / "out").iterdir())) == 1


def test_generating_again_replaces_only_the_stream(command, wire, tmp_path):
    wire.table.to_csv(tmp_path / "wire.csv", index=False)
    arguments = ["generate", "shift", tmp_path / "wire.csv", "-o", out := tmp_path / "out", "--overwrite"]
    assert command(*arguments, "--format", "folders", "--max-windows", 2)[0] == 0
    mine, edited = out / "window-00" / "mine.txt", next(out.glob("window-00/*/*"))
    mine.write_text("mine"), edited.write_text("corrected")
    assert "set aside" in command(*arguments, "--max-windows", 2)[2]
    texts = {name: text for name, text in contents(out).items() if name.endswith(".txt")}
    assert texts == {"window-00/mine.txt": b"mine", f"edited-1/{edited.relative_to(out)}": b"corrected"}
    assert not (out / "window-01").exists()


def test_added_columns_are_carried_along(command, result, tmp_path):
    for name, key in (("topics", "topic"), ("documents", "row"), ("events", "event")):
        typed = pd.read_csv(result / f"{name}.csv", dtype={"id": str})
        typed.insert(1, "Prüfer", typed[key].map({0: "007", 1: "zwei; drei"}))
        typed.to_csv(result / f"{name}.csv", index=False, sep=";", decimal=",", encoding="cp1252")
    saved = (result / "documents.csv").read_bytes()
    assert command(*changes(result)[0])[0] == 0 and (result / "documents.csv").read_bytes() == saved
    for arguments in changes(result)[::-1]:
        assert command(*arguments)[0] == 0
        for name in ("topics", "documents", "events"):
            carried = table(result / f"{name}.csv")["Prüfer"]
            assert carried[:2].tolist() == ["007", "zwei; drei"] and set(carried[2:]) <= {""}
    assert not list(result.glob("edited-*"))

    # A note whose topic is gone has no row to follow, and a fresh fit has other topics altogether.
    assert "edited-1/topics.csv" in command("merge", result, 0, 1)[2]
    assert table(result / "edited-1" / "topics.csv")["Prüfer"][1] == "zwei; drei"
    errors = command("cluster", tmp_path / "history.csv", "-o", result, "--overwrite")[2]
    assert (
        "edited-2/documents.csv" in errors
        and table(result / "edited-2" / "documents.csv")["Prüfer"][0] == "007"
    )


@pytest.mark.parametrize(
    ("name", "edit"),
    [
        ("documents.csv", lambda typed: typed.assign(topic=typed.topic.mask(typed.row == "5", "99"))),
        ("documents.csv", lambda typed: typed.assign(id=typed.id.str.lstrip("0"))),
        ("documents.csv", lambda typed: typed[:-1]),
        ("topics.csv", lambda typed: typed.assign(merged_into="maybe 3")),
        ("topics.csv", lambda typed: typed.drop(columns="topic").assign(owner="me")),
        ("topics.csv", lambda typed: pd.concat([typed, typed[:1]]).assign(owner="me")),
        ("bursts.csv", lambda typed: typed[:0].iloc[:, :0]),
    ],
)
def test_other_edits_are_set_aside(command, result, name, edit):
    edit(table(result / name)).to_csv(result / name, index=False)
    typed = (result / name).read_bytes()
    status, _, errors = command("update", result, result.parent / "monday.csv")
    assert status == 0 and str(result / "edited-1" / name) in errors and rows_in(result) == 500
    assert contents(result / "edited-1") == {name: typed}


def test_an_edit_made_while_a_command_runs_is_set_aside(result):
    with locked(result) as folder, folder.change("result") as drafts:
        (drafts / "topics.csv").write_text("new")
        (result / "topics.csv").write_text("typed just now")
    assert contents(result) == {"topics.csv": b"new", "edited-1/topics.csv": b"typed just now"}


def test_the_folder_stays_the_same_folder(command, result, tmp_path, monkeypatch):
    """A log is open in it, the shell stands in it, and as on a mount point nothing can move in or out."""
    rename, inode = os.replace, result.stat().st_ino

    def within_the_volume(source, target):
        if not all(result in Path(path).resolve().parents for path in (source, target)):
            raise OSError(errno.EXDEV, "Invalid cross-device link")
        rename(source, target)

    monkeypatch.setattr(os, "replace", within_the_volume)
    monkeypatch.setattr(os, "rename", within_the_volume)
    monkeypatch.chdir(result)
    for name in contents(result):
        (result / name).chmod(0o600)
    with (result / "update.log").open("a") as log:
        assert command("update", ".", "../monday.csv")[0] == 0 and rows_in(Path()) == 500
        assert command("cluster", "../history.csv", "-o", ".", "--overwrite")[0] == 0
        log.write("done")
    assert (result / "update.log").read_text() == "done" and result.stat().st_ino == inode
    assert {(result / name).stat().st_mode & 0o777 for name in contents(result) if name != "update.log"} == {
        0o600
    }


def refusing(out, held, rename=os.replace):
    """`os.replace` as on Windows, while another program has the `held` files open."""

    def replace(source, target):
        if Path(target).name in held and Path(target).parent == out:
            raise PermissionError(errno.EACCES, "The file is being used by another process")
        rename(source, target)

    return replace


def test_a_table_that_a_spreadsheet_holds_open(command, result, tmp_path, monkeypatch):
    held, shown = {"topics.csv"}, table(result / "topics.csv")
    monkeypatch.setattr(os, "replace", refusing(result, held))
    for arguments in changes(result)[:2]:
        status, _, errors = command(*arguments)
        assert status == 0 and "topics.new.csv" in errors and table(result / "topics.csv").equals(shown)
    assert table(result / "topics.new.csv")["size"].astype(int).sum() == 500

    # The old sheet is saved with a new column. Its old names do not come back with it.
    shown.assign(owner="me").to_csv(result / "topics.csv", index=False)
    held ^= {"topics.csv", "documents.parquet"}
    assert "close any program" in command("update", result, tmp_path / "tuesday.csv")[2]
    held.clear()
    assert "Added 0 rows" in command("update", result, tmp_path / "tuesday.csv")[1] and rows_in(result) == 600
    assert table(result / "topics.csv").loc[0, ["name", "owner"]].tolist() == ["Mine", "me"]
    assert not list(result.glob("topics.new*"))


def test_a_kill_at_any_step_leaves_the_old_result_or_the_new(command, result, tmp_path):
    """The folder is copied before every call that alters the disk: just what a kill there would leave."""
    table(result / "topics.csv").assign(size=0, owner="me").to_csv(result / "topics.csv", index=False)
    old, states, watching = contents(result), [], [True]
    altering = {"os.rename", "os.remove", "os.rmdir", "os.mkdir", "os.chmod", "shutil.copyfile"}

    def copy_first(event, arguments):
        if watching and event in altering and str(result) in str(arguments[0]):
            watching.clear()
            states.append(shutil.copytree(result, tmp_path / f"killed-{len(states)}"))
            watching.append(True)

    sys.addaudithook(copy_first)
    try:
        assert command("update", result, tmp_path / "monday.csv")[0] == 0
    finally:
        watching.clear()
    new, outcomes = contents(result), []
    assert new["edited-1/topics.csv"] == old["topics.csv"]
    for state in states:
        mixed, loaded = contents(state) not in (old, new), sc.load(state).n_rows_seen_
        with locked(state):
            assert contents(state) == {400: old, 500: new}[loaded] and not list(state.glob(".*/drafts-*"))
        outcomes.append((loaded, mixed))
        shutil.rmtree(state)
    assert {(400, False), (500, True), (500, False)} == set(outcomes) and len(states) > 30


def test_explain_needs_no_writing_even_after_a_kill(command, result, tmp_path, monkeypatch):
    script = (
        "import os, sys; from streamclust.cli.main import main;"
        "sys.addaudithook(lambda event, paths: event == 'os.rename'"
        " and str(paths[1]) == os.path.join(sys.argv[2], 'model.streamclust') and os.kill(os.getpid(), 9));"
        "main()"
    )
    killed = subprocess.run([sys.executable, "-c", script, "update", result, tmp_path / "monday.csv"])
    before, real_open = contents(result), os.open

    def read_only(path, flags, *others, **named):
        if flags & (os.O_WRONLY | os.O_RDWR) and str(result) in str(path):
            raise OSError(errno.EROFS, "Read-only file system")
        return real_open(path, flags, *others, **named)

    with monkeypatch.context() as patch:  # permissions would not stop the root user
        patch.setattr(os, "open", read_only)
        assert killed.returncode == -9 and "Row 450 is in topic" in command("explain", result, 450)[1]
    assert contents(result) == before and sc.load(result).n_rows_seen_ == 500
    assert "Added 0 rows" in command("update", result, tmp_path / "monday.csv")[1] and rows_in(result) == 500


def test_a_result_is_never_input(command, dated, tmp_path):
    (data := tmp_path / "data").mkdir()
    dated[:400].to_csv(data / "history.csv", index=False)
    out = data / "result"
    assert command("cluster", data, "-o", out)[0] == 0
    table(out / "documents.csv")[1:].assign(text="storm").to_csv(out / "documents.csv", index=False)
    assert "set aside" in command("merge", out, 0, 1)[2]
    shutil.copytree(Path(__file__).parent / "saved" / "format-1" / "revised-result", data / "older")
    dated[400:450].to_csv(out / "today.csv", index=False)
    assert "Added 50 rows; 400 had" in command("update", out, data)[1]
    assert (
        len(sc.read(data)) == len(sc.read(str(data / "*"))) == 450 and len(sc.read(str(out / "*.csv"))) == 50
    )
    for own in ("documents.csv", "documents.parquet", "edited-1/documents.csv", "documents.*"):
        assert command("update", out, out / own)[0] == 1
    assert command("cluster", data, "-o", out, "--overwrite")[0] == 0 and rows_in(out) == 450


def test_a_copy_without_the_hidden_record_can_be_updated(command, result, tmp_path):
    shutil.rmtree(result / ".streamclust")
    assert command("update", result, tmp_path / "monday.csv")[0] == 0 and rows_in(result) == 500
    assert not list(result.glob("edited-*"))


def test_a_record_reaches_nothing_outside_its_folder(command, result, tmp_path):
    record = result / ".streamclust" / "record.json"
    record.write_text(record.read_text().replace('"bursts.csv"', '"../monday.csv"'))
    assert "damaged" in command("rename", result, 0, "Mine")[2] and (tmp_path / "monday.csv").exists()


def test_earlier_rows_are_read_only_when_they_must_be(command, result, tmp_path, monkeypatch):
    whole, read = [], Kept.read

    def watched(kept, columns=None):
        whole.append(columns is None and "text" in kept.columns)
        return read(kept, columns)

    monkeypatch.setattr(Kept, "read", watched)
    before = (result / "documents.csv").stat()
    assert command("rename", result, 0, "Mine")[0] == 0 == command("explain", result, 3)[0]
    assert (result / "documents.csv").stat().st_ino == before.st_ino
    for day in ("monday", "tuesday"):
        assert command("update", result, tmp_path / f"{day}.csv", "--id", "id")[0] == 0
    assert whole and not any(whole) and rows_in(result) == 600
    write_csv(pd.read_parquet(result / "documents.parquet"), tmp_path / "afresh.csv")
    assert (result / "documents.csv").read_bytes() == (tmp_path / "afresh.csv").read_bytes()


@pytest.mark.parametrize("mishap", ["deleted", "held open"])
def test_rows_are_never_added_to_a_stale_table(command, result, tmp_path, monkeypatch, mishap):
    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", refusing(result, {"documents.csv"} if mishap == "held open" else set()))
        assert command("update", result, tmp_path / "monday.csv")[0] == 0
    if mishap == "deleted":
        (result / "documents.csv").unlink()
    assert command("update", result, tmp_path / "tuesday.csv")[0] == 0 and rows_in(result) == 600


CELLS = [
    st.integers(-(2**63), 2**63 - 1),
    st.floats(allow_nan=False),
    st.text("aé,\n", min_size=1),
    st.booleans(),
]


@given(
    st.lists(
        st.sampled_from(CELLS).flatmap(lambda kind: st.lists(kind | st.none(), min_size=1)),
        min_size=2,
        max_size=4,
    )
)
def test_appended_values_come_back(tmp_path_factory, days):
    folder, values = tmp_path_factory.mktemp("kept"), [value for day in days for value in day]
    for at, day in enumerate(days):
        rows = pd.DataFrame({"value": day}, dtype=object)
        kept = Kept.open(folder / str(at - 1)).plus(rows) if at else Kept(rows)
        kept.write_parquet(folder / str(at))
    back = Kept.open(folder / str(at)).take(range(len(values)))["value"]
    for found, value in zip(back, values, strict=True):
        if value is None:
            assert pd.isna(found)
        else:  # a column of several types is text, and its whole numbers may have been floats on the way
            assert found == value or found == str(value) or (float(found) == value and "." in found)


@given(st.lists(st.lists(st.text('aé,"\r\n 1'), min_size=2, max_size=2), min_size=1), st.sampled_from([1, 2]))
def test_csv_files_are_read_back_by_the_standard_library(tmp_path_factory, lines, width):
    header, *rows = lines = [[f"{at}{cell}" for at, cell in enumerate(lines[0])][:width]] + [
        [cell.lstrip("\r") for cell in line[:width]] for line in lines[1:]
    ]
    write_csv(pd.DataFrame(rows, columns=header), file := tmp_path_factory.mktemp("csv") / "table.csv")
    with file.open(encoding="utf-8-sig", newline="") as text:
        assert list(csv.reader(text)) == lines
    assert file.read_bytes().startswith(b"\xef\xbb\xbf") == ("é" in str(lines))


def test_a_table_that_was_only_saved_again_is_no_edit(command, dated, tmp_path):
    dated.assign(id=range(10**17, 10**17 + 600), desk="a").to_parquet(tmp_path / "in.parquet")
    command("cluster", tmp_path / "in.parquet", "--by", "desk", "-o", out := tmp_path / "out")
    for name in ("topics_by.csv", "timeline.csv", "bursts.csv"):
        pd.read_csv(out / name).to_csv(out / name, index=False, sep=";", decimal=",", float_format="%.10g")
    typed = table(out / "documents.csv")
    typed.assign(id=typed.id.replace(str(10**17 + 1), str(10**17 + 2))).to_csv(
        out / "documents.csv", index=False
    )
    assert command("merge", out, 0, 1)[0] == 0 and list(contents(out / "edited-1")) == ["documents.csv"]


def test_a_team_folder_stays_open_to_the_team(command, wire_file, tmp_path):
    (out := tmp_path / "out").mkdir()
    out.chmod(0o2775)
    assert command("cluster", wire_file, "-o", out)[0] == 0
    assert (out / ".streamclust").stat().st_mode == out.stat().st_mode
    assert (out / ".streamclust" / "lock").stat().st_mode & 0o060 == 0o060
