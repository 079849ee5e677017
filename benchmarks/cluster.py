"""Fits on a local Dask cluster: against the fit in memory, and on ten million documents."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import dask.dataframe as dd
import psutil
from distributed import Client

import streamclust as sc
from benchmarks.common import corpus, hardware, run, true_k
from benchmarks.scale import generated

CAP = 3e9


def local() -> Client:
    return Client(
        n_workers=2, threads_per_worker=1, memory_limit=CAP, host="127.0.0.1", dashboard_address=None
    )


def agreement():
    streams = {name: corpus(name) for name in ("crisis_tweets", "newsgroups", "headlines_ordered")}
    with local():
        for name, stream in (streams | {"synthetic newswire": sc.newswire(100_000)}).items():
            settings = {"n_clusters": true_k(stream), "window": str(stream.windows)}
            whole = sc.StreamClustering(**settings).fit(stream)
            spread = sc.StreamClustering(**settings, max_documents=len(stream) // 10)
            spread.fit(dd.from_pandas(stream.table[["text", "time"]], npartitions=8))
            equal = spread.bursts_.drop(columns="topic").equals(whole.bursts_.drop(columns="topic"))
            scores = {
                "in_memory": sc.nmi(stream.labels, whole.labels_),
                "on_dask": sc.nmi(stream.labels, spread.labels_.compute()),
            }
            yield {
                "stream": name,
                "documents": len(stream),
                "sample": len(spread._tracker.memory),
                "same_bursts": equal,
            } | scores


def watched(*arguments, others=()) -> dict:
    """Run the command, sampling its resident memory and that of `others`. Any process over the cap fails the run."""
    start, command = (
        time.perf_counter(),
        psutil.Popen(
            [Path(sys.executable).parent / "streamclust", "cluster", *map(str, arguments)],
            stdout=subprocess.DEVNULL,
        ),
    )
    processes, peaks = [command, *map(psutil.Process, others)], [0] * (1 + len(others))
    while command.poll() is None:
        peaks = [max(peak, process.memory_info().rss) for peak, process in zip(peaks, processes, strict=True)]
        if max(peaks) > CAP:
            command.kill()
        time.sleep(0.02)
    assert command.returncode == 0, peaks
    report = Path(arguments[arguments.index("-o") + 1], "report.html").stat().st_size
    sizes = {
        "driver_megabytes": peaks[0] / 1e6,
        "worker_megabytes": max(peaks[1:], default=0) / 1e6,
        "report_megabytes": report / 1e6,
    }
    return {"seconds": time.perf_counter() - start} | sizes | {"hardware": hardware()}


def large():
    with tempfile.TemporaryDirectory() as scratch:
        generated(1_000_000).to_csv(Path(scratch, "million.csv"), index=False)
        yield {"documents": 1_000_000, "where": "in memory"} | watched(
            Path(scratch, "million.csv"), "-o", Path(scratch, "one")
        )
        for part in range(50):
            generated(200_000, seed=part).to_parquet(Path(scratch, f"{part:02}.parquet"))
        with local() as client:
            arguments = [
                Path(scratch, "*.parquet"),
                "-k",
                50,
                "--scheduler",
                client.scheduler.address,
                "-o",
                Path(scratch, "many"),
            ]
            yield {"documents": 10_000_000, "where": "two workers"} | watched(
                *arguments, others=list(client.run(os.getpid).values())
            )


if __name__ == "__main__":
    run({"dask_agreement": agreement, "dask_large": large})
