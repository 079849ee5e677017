"""Against a real cluster of separate processes, on the loopback address."""

import logging
import os
import signal
import subprocess
import sys
from pathlib import Path

import dask
import dask.dataframe as dd
import pandas as pd
import pytest
from distributed import Client

import streamclust as sc


@pytest.fixture(scope="module")
def client():
    with Client(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as client:
        yield client


@pytest.fixture(scope="module")
def table():
    table = sc.newswire(6000).table
    copies = table[:500].assign(time=table.time[500:1000].to_numpy())
    return pd.concat([table, copies, table[:3].assign(text=None)], ignore_index=True)


def test_a_worker_killed_mid_run_changes_nothing(client, table):
    frame, killed = dd.from_pandas(table, npartitions=10), []

    class Killer(logging.Handler):
        def emit(self, record):
            if record.getMessage() == "Labelling every document" and not killed:
                killed.append(next(iter(client.run(os.getpid).values())))
                os.kill(killed[0], signal.SIGKILL)

    logger, killer = logging.getLogger("streamclust"), Killer()
    calm = sc.StreamClustering(max_documents=600).fit(frame).labels_.compute()
    logger.setLevel(logging.INFO)
    logger.addHandler(killer)
    try:
        model = sc.StreamClustering(max_documents=600).fit(frame)
    finally:
        logger.removeHandler(killer)
    whole = sc.StreamClustering().fit(table)
    assert killed and model.labels_.compute().equals(calm) and calm.index.tolist() == list(range(len(table)))
    assert model.bursts_.drop(columns="topic").equals(whole.bursts_.drop(columns="topic"))
    assert sc.nmi(table.label, calm) > sc.nmi(table.label, whole.labels_) - 0.02 and model.n_unlabelled_ == 3
    assert (
        len(model.state_.tracker.memory) == 600
        and model.topics_.distinct.sum() == whole.topics_.distinct.sum()
    )
    assert model.events_["size"].sum() == (model.event_labels_.compute() >= 0).sum()


@pytest.mark.parametrize("settings", [{"n_clusters": 8}, {"use_time": False, "encoder": None}])
def test_the_workers_do_what_one_machine_does(client, settings):
    table = sc.newswire(4000, length=6).table.drop_duplicates("text")
    frame = dd.concat([dd.from_pandas(table, npartitions=9), dd.from_pandas(table[:0], npartitions=1)])
    spread, whole = (
        sc.StreamClustering(**settings, max_documents=400, window="1d").fit(each) for each in (frame, table)
    )
    assert sc.nmi(spread.labels_.compute(), whole.labels_) > 0.99  # sums are rounded in another order
    assert abs(spread.confidence_.compute() - whole.confidence_).median() < 0.01
    assert len(spread.state_.tracker.memory) == 400


@pytest.mark.parametrize("method", ["auto", "cbtc", "nmf"])
def test_the_command_line(client, command, table, tmp_path, method):
    for number, start in enumerate([0, 3000, 6000, 9000]):  # the last part is empty
        table[start : start + 3000].to_parquet(tmp_path / f"{number}.parquet")
    arguments = ["--scheduler", client.scheduler.address, "--method", method, "-k", 8, "--window", "1w"]
    assert command("cluster", tmp_path / "*.parquet", "-o", tmp_path / "out", *arguments)[0] == 0
    documents = pd.concat(map(pd.read_parquet, sorted((tmp_path / "out" / "documents").iterdir())))
    assert documents.label.tolist() == table.label.tolist() and sc.nmi(documents.label, documents.topic) > 0.6
    assert sc.load(tmp_path / "out").topics_["size"].sum() == len(table) - 3


def test_only_parquet(client, command, wire_file, tmp_path):
    errors = command("cluster", wire_file, "--scheduler", client.scheduler.address, "-o", tmp_path / "out")[2]
    assert "reads Parquet files" in errors and not (tmp_path / "out").exists()


def test_a_local_cluster_is_started_on_request(table, tmp_path):
    table.to_parquet(tmp_path / "0.parquet")
    arguments = ["cluster", tmp_path / "0.parquet", "--scheduler", "local", "-k", "8", "-o", tmp_path / "out"]
    done = subprocess.run(
        [Path(sys.executable).parent / "streamclust", *arguments], capture_output=True, text=True
    )
    assert done.returncode == 0 and "Traceback" not in done.stderr and "Warning" not in done.stderr, (
        done.stderr
    )
    documents = pd.read_parquet(tmp_path / "out" / "documents")
    assert sc.nmi(documents.label, documents.topic) > 0.9


@pytest.mark.parametrize("shape", ["time index", "another spelling"])
def test_a_frame_is_read_as_it_is_in_memory(client, shape):
    table = sc.newswire(600).table.sort_values("time", ignore_index=True)[["time", "text"]]
    if shape == "time index":
        table = table.set_index("time")
        frame = dd.from_pandas(table, npartitions=3)
    else:
        parts = [table[:300], table[300:].rename(columns={"text": "Text"})]
        frame = dd.from_delayed(list(map(dask.delayed, parts)), table[:0], verify_meta=False)
    spread, whole = (sc.StreamClustering().fit(each) for each in (frame, table))
    assert spread.labels_.compute().tolist() == whole.labels_.tolist()
    assert spread.timeline_.equals(whole.timeline_) and len(whole.timeline_)


@pytest.mark.parametrize("source", ["parts", "parts/*", "parts/old/part.*.parquet"])
def test_both_paths_read_the_same_rows_in_the_same_order(client, command, table, tmp_path, source):
    """Parts 0 to 11 lie in a subfolder, the time is the index, and one part spells its text `Text`."""
    (tmp_path / "parts" / "old").mkdir(parents=True)
    for number in range(14):
        part = table[45 * number : 45 * number + 45].set_index("time")
        part = part.rename(columns={"text": "Text"}) if number == 5 else part
        part.to_parquet(tmp_path / "parts" / ("old" if number < 12 else "") / f"part.{number}.parquet")
    arguments = ["cluster", tmp_path / source, "--window", "1w", "-k", 8, "-o"]
    assert command(*arguments, tmp_path / "parts" / "whole")[0] == 0
    assert command(*arguments, tmp_path / "spread", "--scheduler", client.scheduler.address)[0] == 0
    whole, spread = map(
        pd.read_parquet, [tmp_path / "parts/whole/documents.parquet", tmp_path / "spread/documents"]
    )
    assert whole.text.tolist() == table.text[: 540 if "old" in source else 630].tolist()
    assert list(spread) == list(whole) and spread[["row", "time", "text"]].equals(
        whole[["row", "time", "text"]]
    )
    timelines = [pd.read_csv(tmp_path / out / "timeline.csv") for out in ("parts/whole", "spread")]
    assert timelines[0].groupby("start")["count"].sum().equals(timelines[1].groupby("start")["count"].sum())
