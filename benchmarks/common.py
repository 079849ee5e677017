"""What the benchmarks share: where the corpora are, and where results go."""

import os
import platform
import sys
import warnings
from functools import cache
from pathlib import Path

import pandas as pd

import streamclust as sc

RESULTS = Path(__file__).parent.parent / "nbs" / "results"
TIMED = ["d1", "d2", "d3", "headlines_ordered", "wiki_stories_2022", "crisis_tweets"]
UNTIMED = ["headlines", "reuters", "newsgroups", "broad_news"]

warnings.simplefilter("ignore", sc.StreamWarning)


def data_folder() -> Path:
    return Path(sys.argv[1])


@cache
def corpus(name: str) -> sc.Stream:
    paths = sorted(data_folder().glob(f"*/{name}.jsonl.gz"))
    if not paths:
        sys.exit(
            f"{name}.jsonl.gz is not under {data_folder()}: set DATA; the corpora chapter says how to get it."
        )
    return sc.read(paths[0])


def true_k(stream: sc.Stream) -> int:
    return len(set(stream.labels))


def hardware() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    model = next((line.split(": ")[1] for line in lines if line.startswith("model name")), platform.machine())
    return f"{model}, {os.cpu_count()} cores"


def save(rows, name: str) -> pd.DataFrame:
    table = pd.DataFrame(rows).round(4)
    RESULTS.mkdir(exist_ok=True)
    table.to_csv(RESULTS / f"{name}.csv", index=False)
    print(table.to_string(index=False, max_rows=120), flush=True)
    return table


def run(parts: dict) -> None:
    """Run the parts named after the data folder on the command line, or all of them."""
    for name in sys.argv[2:] or parts:
        save(parts[name](), name)
