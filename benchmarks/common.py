"""What the benchmarks share: where the corpora are, and where results go."""

import gc
import os
import platform
import sys
import warnings
from functools import cache
from pathlib import Path
from timeit import timeit

import numpy as np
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


def generated(size: int, seed: int = 0) -> pd.DataFrame:
    """Hacker News titles at their own times, each with two words of other titles added to make it distinct."""
    source, random = corpus("hackernews"), np.random.default_rng(seed)
    words, rows = " ".join(source.texts[::10]).split(), random.integers(len(source), size=size)
    extras = random.integers(len(words), size=(size, 2)).tolist()
    texts = [
        f"{source.texts[row]} {words[a]} {words[b]}"
        for row, (a, b) in zip(rows.tolist(), extras, strict=True)
    ]
    return pd.DataFrame({"text": texts, "time": source.times[rows]})


class Seconds(float):
    """The median of some `runs`."""

    def __new__(cls, runs):
        median = super().__new__(cls, np.median(runs))
        median.runs = np.asarray(runs)
        return median


def side_by_side(*functions, repeats: int = 3) -> list[Seconds]:
    """Each function's median seconds after a warm-up. They take turns, so a slow spell slows them all."""
    rounds = [[timeit(function, gc.enable, number=1) for function in functions] for _ in range(repeats + 1)]
    return [Seconds(runs) for runs in zip(*rounds[1:], strict=True)]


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
