import os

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
