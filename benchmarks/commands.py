"""Every command as a whole process, from start to exit."""

import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from itertools import product
from pathlib import Path

import psutil

from benchmarks.common import corpus, generated, hardware, run, side_by_side
from benchmarks.speed import row

PROGRAM = Path(sys.executable).parent / "streamclust"
PLAIN_SCRIPT = """
import sys, numpy as np, pandas as pd
from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import TfidfVectorizer
table = pd.read_csv(sys.argv[1], keep_default_na=False)
vectorizer = TfidfVectorizer(stop_words="english", min_df=5, sublinear_tf=True, dtype=np.float32)
table.assign(topic=KMeans(50, random_state=0).fit_predict(vectorizer.fit_transform(table.text))).to_csv(sys.argv[2])
"""


def watched(command: list, others=(), cap: float = 3e9) -> tuple[float, list[float]]:
    """Seconds, and the peak resident megabytes of the command and of `others`. Passing the cap fails the run."""
    start = time.perf_counter()
    child = psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    processes, peaks = [child, *map(psutil.Process, others)], [0] * (1 + len(others))
    while child.poll() is None:
        peaks = [max(peak, process.memory_info().rss) for peak, process in zip(peaks, processes, strict=True)]
        if max(peaks) > cap:
            child.kill()
        time.sleep(0.02)
    assert child.returncode == 0, (command, peaks)
    return time.perf_counter() - start, [peak / 1e6 for peak in peaks]


def against_a_script():
    with tempfile.TemporaryDirectory() as scratch:
        file, out = Path(scratch, "input.csv"), Path(scratch, "out")
        for name, size in product(["wiki_events", "hackernews"], [1000, 100_000]):
            corpus(name).table[:size].to_csv(file, index=False, lineterminator="\r\n")
            ours = [PROGRAM, "cluster", file, "-k", "50", "-o", out, "--overwrite"]
            theirs = [sys.executable, "-c", PLAIN_SCRIPT, file, f"{out}.csv"]
            runs = (partial(subprocess.run, each, check=True, capture_output=True) for each in (ours, theirs))
            yield row(name, f"the command, {size:,} rows", "a plain script", *side_by_side(*runs))


def first_run():
    """The same command with no compiled code, and then with what that run left."""
    with tempfile.TemporaryDirectory() as scratch:
        corpus("hackernews").table[:1000].to_csv(file := Path(scratch, "input.csv"), index=False)
        for name in ("first", "second"):
            command, start = [PROGRAM, "cluster", file, "-o", Path(scratch, name)], time.perf_counter()
            subprocess.run(
                command, check=True, capture_output=True, env=os.environ | {"NUMBA_CACHE_DIR": scratch}
            )
            yield {"run": name, "seconds": time.perf_counter() - start, "hardware": hardware()}


def every_command():
    commands = [
        "--help",
        "bursts {0}/input.csv",
        "cluster {0}/input.csv -o {0}/auto",
        "cluster {0}/input.csv --method cbtc -k 20 -o {0}/cbtc",
        "update {0}/auto {0}/today.csv",
        "rename {0}/auto 0 Renamed",
        "explain {0}/auto 5",
        "search {0}/auto python",
        "trends {0}/auto",
        "generate shift {0}/input.csv --window-size 200 -o {0}/shift",
        "evaluate {0}/input.csv --method auto --no-baselines",
    ]
    for size in (1000, 1_000_000):
        with tempfile.TemporaryDirectory() as scratch:
            table = (
                generated(size + 500)
                .sort_values("time")
                .assign(label=[row % 20 for row in range(size + 500)])
            )
            table[:size].to_csv(Path(scratch, "input.csv"), index=False)
            table[size:].to_csv(Path(scratch, "today.csv"), index=False)
            for command in commands[size > 1000 :]:
                seconds, (megabytes,) = watched(
                    [PROGRAM, *(word.format(scratch) for word in command.split())]
                )
                name = command.split()[0] + " --method cbtc" * ("cbtc" in command)
                yield {
                    "command": name,
                    "rows": size,
                    "seconds": seconds,
                    "megabytes": megabytes,
                    "hardware": hardware(),
                }


if __name__ == "__main__":
    run({"speed_commands": against_a_script, "speed_first_run": first_run, "scale_commands": every_command})
