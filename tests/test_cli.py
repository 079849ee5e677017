import io
import re
import subprocess
import sys

import pandas as pd
import pytest

import streamclust as sc
from streamclust.cli.main import main


def read_text(path):
    return pd.read_csv(path, dtype=str, keep_default_na=False)


@pytest.mark.parametrize("method", ["auto", "cbtc", "nmf"])
def test_the_main_job(command, wire, wire_table, wire_file, tmp_path, method):
    status, printed, progress = command(
        "cluster", wire_file, "-k", 8, "--method", method, "-o", tmp_path / "out"
    )
    documents, topics = (read_text(tmp_path / "out" / f"{name}.csv") for name in ("documents", "topics"))
    assert status == 0 and "text from 'text', time from 'date'" in printed and "Counting terms" in progress
    assert documents[wire_table.columns].to_numpy().tolist() == wire_table.to_numpy().tolist()
    assert documents.row.tolist() == list(map(str, range(600))) and sc.nmi(wire.labels, documents.topic) > 0.6
    assert len(topics) == 8 and all(words in printed for words in topics.words)
    assert len(read_text(tmp_path / "out" / "bursts.csv")) > 10


def test_bursts_are_listed_by_weight(command, wire, wire_file):
    status, printed, _ = command("bursts", wire_file, "--window", "1d", "--top", 5)
    assert status == 0
    assert [line.split()[0] for line in printed.splitlines()[2:]] == sc.detect_bursts(wire).term[:5].tolist()


def test_the_demo(command, tmp_path):
    status, printed, _ = command("demo", "-o", tmp_path / "out")
    assert status == 0 and "1790" in printed and "treaty" in printed.lower()
    assert len(read_text(tmp_path / "out" / "documents.csv")) > 18_000


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-k", 3, "--text", "body"], "the columns are 'id', 'date', 'text'"),
        (["-k", 3, "--time", "text"], "not dates"),
        (["-k", 0], "at least 1"),
        (["-k", 601], "at most 600"),
        (["--method", "cbtc"], "-k"),
        (["--method", "lda"], "one of"),
        (["-k", 3, "--window", "1m"], "1mo"),
        (["-k", 3, "--language", "elvish"], "spanish"),
        (["-k", 3, "--timezone", "../etc"], "timezone"),
        (["-k", 3, "missing.csv"], "missing.csv"),
    ],
)
def test_bad_input_gets_one_sentence(command, wire_file, tmp_path, arguments, message):
    status, printed, errors = command("cluster", wire_file, "-o", tmp_path / "out", *arguments)
    assert status == 1 and not printed and message in errors.splitlines()[-1]
    assert [path.name for path in tmp_path.iterdir()] == ["wire.csv"]


def test_users_values_come_back_and_stay_text(command, wire_table, tmp_path):
    hostile = ["=cmd|' /C calc'!A0 storm", "@SUM(1) court", "\x1b[2J[bold]flood", "+1+1", "", "-"]
    table = wire_table.assign(topic="123456789012345678", **{"=total": "-12.5"})
    table.loc[: len(hostile) - 1, "text"] = hostile
    table.to_csv(tmp_path / "in.csv", index=False)
    status, printed, _ = command("cluster", tmp_path / "in.csv", "-k", 8, "-o", tmp_path / "out")
    assert status == 0 and "\x1b" not in printed and "of the rows have no usable words" in printed
    documents = read_text(tmp_path / "out" / "documents.csv")
    assert documents.text[0] == "'" + hostile[0] and not documents.text.str.match("[=+@-]").any()
    assert documents.loc[0, ["id", "topic_input", "'=total"]].tolist() == [
        "00000",
        "123456789012345678",
        "-12.5",
    ]
    assert pd.read_parquet(tmp_path / "out" / "documents.parquet").text.tolist() == table.text.tolist()


def test_nothing_is_overwritten_by_surprise(command, wire_file, tmp_path):
    out = tmp_path / "out"
    assert command("cluster", wire_file, "-k", 3, "-o", out)[0] == 0
    (out / "notes.txt").write_text("mine")
    before = (out / "documents.csv").read_bytes()
    assert "--overwrite" in command("cluster", wire_file, "-k", 4, "-o", out)[2]
    assert (
        "replace the input" in command("cluster", out / "documents.csv", "-k", 4, "-o", out, "--overwrite")[2]
    )
    assert "is a file" in command("cluster", wire_file, "-k", 4, "-o", wire_file, "--overwrite")[2]
    assert (out / "documents.csv").read_bytes() == before
    assert command("cluster", wire_file, "-k", 4, "-o", out, "--overwrite")[0] == 0
    assert len(read_text(out / "topics.csv")) == 4 and (out / "notes.txt").read_text() == "mine"


def test_help_loads_nothing_heavy():
    script = (
        "import atexit, sys; from streamclust.cli.main import main;"
        "atexit.register(lambda: print('loaded', {'numpy', 'pandas', 'numba', 'sklearn'} & set(sys.modules)));"
        "main(['cluster', '--help'])"
    )
    printed = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout
    assert "--window" in printed and "loaded set()" in printed


def test_a_command_loads_only_what_it_uses(result):
    unused = {"matplotlib", "dask", "sklearn.cluster", "sklearn.decomposition", "sklearn.linear_model"}
    script = (
        "import atexit, sys; from streamclust.cli.main import main;"
        f"atexit.register(lambda: print('loaded', {unused} & set(sys.modules))); main()"
    )
    arguments = [sys.executable, "-c", script, "update", result, result.parent / "monday.csv"]
    assert "loaded set()" in subprocess.run(arguments, capture_output=True, text=True, check=True).stdout


def test_output_in_an_encoding_that_lacks_a_character(wire_table, tmp_path, monkeypatch):
    wire_table.assign(text="🌧 café " + wire_table.text).to_csv(tmp_path / "東京.csv", index=False)
    monkeypatch.setattr(sys, "stdout", output := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    out = str(tmp_path / "東京")
    for arguments in (
        ["cluster", f"{out}.csv", "-o", out],
        ["rename", out, "0", "🌧"],
        ["explain", out, "0"],
        ["--help"],
    ):
        with pytest.raises(SystemExit, match=r"^0$"):
            main(arguments)
    printed = output.buffer.getvalue().decode("cp1252")
    assert "\\U0001f327 café" in printed and "closest rival" in printed


def test_a_page_without_quotes_holds_no_secret(command, wire_table, tmp_path):
    message = "Ring 07700 900461 or jane.roe@example.org: vault passcode zq81k 482913, spare key under blue flower pot"
    copies = wire_table[:8].assign(
        date="2024-01-20", text=[f"{message} {word}" for word in wire_table.text[0].split()[:8]]
    )
    table = pd.concat([wire_table, copies]).assign(sender="jane.roe@example.org")
    table.to_csv(tmp_path / "in.csv", index=False)
    secrets = ["07700", "900461", "482913", "zq81k", "roe@", "example.org", "key under blue flower"]
    arguments = ["cluster", tmp_path / "in.csv", "-o", tmp_path / "out", "--overwrite", "--by", "sender"]

    def page():
        return "".join(
            re.findall(
                r'/json" id="\w+">(.*?)</script>', (tmp_path / "out" / "report.html").read_text("utf-8")
            )
        )

    assert command(*arguments)[0] == 0 and all(secret in page() for secret in secrets)
    for again in ([*arguments, "--no-quotes"], ["rename", tmp_path / "out", 0, "Our 4 worst weeks of 2024"]):
        assert command(*again)[0] == 0 and not [secret for secret in secrets if secret in page()]
    assert "peloton" in page() and "Our 4 worst weeks of 2024" in page()
