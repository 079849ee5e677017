"""Fits on a local Dask cluster: against the fit in memory, and on ten million documents."""

import os
import tempfile
from pathlib import Path
from unittest.mock import patch

import dask.dataframe as dd
import numpy as np
from distributed import Client

import streamclust as sc
from benchmarks.commands import PROGRAM, watched
from benchmarks.common import TIMED, UNTIMED, corpus, generated, hardware, run, true_k

CAP = 3e9


def local() -> Client:
    return Client(
        n_workers=2, threads_per_worker=1, memory_limit=CAP, host="127.0.0.1", dashboard_address=None
    )


def agreement():
    streams = {name: corpus(name) for name in (*TIMED, *UNTIMED, "chinese_headlines")}
    with local():
        for name, stream in (streams | {"synthetic newswire": sc.newswire(100_000)}).items():
            settings = {"n_clusters": true_k(stream), "window": str(stream.windows or "auto")}
            whole = sc.StreamClustering(**settings).fit(stream)
            spread = sc.StreamClustering(**settings, max_documents=len(stream) // 10)
            spread.fit(dd.from_pandas(stream.table.filter(["text", "time"]), npartitions=8))
            equal = spread.bursts_.drop(columns="topic").equals(whole.bursts_.drop(columns="topic"))
            scores = {
                "in_memory": sc.nmi(stream.labels, whole.labels_),
                "on_dask": sc.nmi(stream.labels, spread.labels_.compute()),
            }
            yield {
                "stream": name,
                "documents": len(stream),
                "sample": len(spread.state_.tracker.memory),
                "same_bursts": equal,
            } | scores


def sample_gaps():
    """How much of the agreement is luck. Another key for the hash gives other fingerprints."""
    for name in ("crisis_tweets", "newsgroups", "reuters", "chinese_headlines"):
        stream, gaps = corpus(name), []
        for draw in range(10):
            with patch("streamclust.core.hashing._KEY", b"%016d" % draw):
                whole, sampled = (
                    sc.nmi(
                        stream.labels,
                        sc.StreamClustering(true_k(stream), max_documents=size).fit_predict(stream),
                    )
                    for size in (len(stream), len(stream) // 10)
                )
            gaps.append(whole - sampled)
        yield {"stream": name, "mean_gap": np.mean(gaps), "least": min(gaps), "most": max(gaps)}


def large():
    with tempfile.TemporaryDirectory() as scratch, local() as client:
        for part in range(50):
            generated(200_000, seed=part).to_parquet(Path(scratch, f"{part:02}.parquet"))
        out, address = Path(scratch, "out"), client.scheduler.address
        command = [
            PROGRAM,
            "cluster",
            Path(scratch, "*.parquet"),
            "-k",
            50,
            "--scheduler",
            address,
            "-o",
            out,
        ]
        seconds, (driver, *workers) = watched(command, client.run(os.getpid).values(), CAP)
        report = (out / "report.html").stat().st_size / 1e6
        sizes = {"driver_megabytes": driver, "worker_megabytes": max(workers), "report_megabytes": report}
        yield {"documents": 10_000_000, "seconds": seconds} | sizes | {"hardware": hardware()}


if __name__ == "__main__":
    run({"dask_agreement": agreement, "sample_gaps": sample_gaps, "dask_large": large})
