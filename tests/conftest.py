import os
import shutil

import pandas as pd
import pytest
from hypothesis import settings

import streamclust as sc
from streamclust.cli.main import main

os.environ["MPLBACKEND"] = "Agg"
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def wire():
    return sc.newswire(600)


@pytest.fixture(params=["StreamClustering", "CBTC", "DynamicNMF"])
def Model(request):
    return getattr(sc, request.param)


@pytest.fixture
def wire_table(wire):
    times = wire.times.strftime("%Y-%m-%d %H:%M:%S")
    return pd.DataFrame({"id": [f"{row:05}" for row in range(len(wire))], "date": times, "text": wire.texts})


@pytest.fixture
def wire_file(wire_table, tmp_path):
    wire_table.to_csv(tmp_path / "wire.csv", index=False)
    return tmp_path / "wire.csv"


@pytest.fixture
def command(capsys):
    """Run the command line in this process, and give its exit status, output and error output."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return stop.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def dated(wire_table):
    return wire_table.sort_values("date", ignore_index=True)


@pytest.fixture
def result(command, dated, tmp_path, tmp_path_factory):
    """A result of the first 400 rows, beside its input and two later exports. It is fitted once, and copied."""
    dated[:400].to_csv(tmp_path / "history.csv", index=False)
    dated[350:500].to_csv(tmp_path / "monday.csv", index=False)
    dated[480:].to_csv(tmp_path / "tuesday.csv", index=False)
    if not (fitted := tmp_path_factory.getbasetemp() / "fitted-result").exists():
        assert command("cluster", tmp_path / "history.csv", "-o", fitted)[0] == 0
    return shutil.copytree(fitted, tmp_path / "out")


def rows_in(out):
    """The number of rows, on which every file of a whole result agrees."""
    counts = [len(pd.read_csv(out / "documents.csv")), len(pd.read_parquet(out / "documents.parquet"))]
    counts += [pd.read_csv(out / "topics.csv")["size"].sum(), sc.load(out).n_rows_seen_]
    assert len(set(counts)) == 1 and f'"rows":{counts[0]}' in (out / "report.html").read_text("utf-8")
    return counts[0]
