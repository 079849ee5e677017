"""The tree against known labels: python -m benchmarks.tree DATA, where DATA holds suite/ and levels/."""

import sys
import warnings
from pathlib import Path
from time import process_time

import pandas as pd

import streamclust as sc

RESULTS = Path(__file__).parent.parent / "nbs" / "results"
# Written from the names of the airline corpus's nine reasons, and not changed since.
SEEDS = {
    "Bad flight": ["bad", "uncomfortable", "seat"],
    "Cancelled flight": ["cancelled", "cancellation", "rebook"],
    "Customer service": ["customer", "service", "support"],
    "Damaged luggage": ["damaged", "broken", "ripped"],
    "Flight attendants": ["attendant", "crew", "rude"],
    "Booking problems": ["booking", "reservation", "website"],
    "Late flight": ["late", "delayed", "delay"],
    "Lost luggage": ["lost", "luggage", "bag"],
    "Long lines": ["line", "queue", "counter"],
}


def scores(name: str, rows: pd.DataFrame) -> dict[str, float]:
    true = rows["theme" if "event" in rows else "label"]
    stream, k = (
        sc.Stream(list(rows.text), None if rows.time.isna().all() else list(rows.time)),
        true.nunique(),
    )
    given = sc.StreamClustering(k).fit(stream)
    start, model = process_time(), sc.StreamClustering().fit(stream)
    fitted, cut = process_time(), model.cut(k)
    found = {"cut_cost": (process_time() - fitted) / (fitted - start)}
    labels = {
        "given_k": given.labels_,
        "cut": cut,
        "by_topics": model.labels_,
        "by_themes": model.theme_labels_,
    }
    if name == "airline":
        labels["seeded_given_k"] = sc.StreamClustering(k, seeds=SEEDS).fit(stream).labels_
        labels["seeded"] = sc.StreamClustering(seeds=SEEDS).fit(stream).labels_
    counts = {"true_k": k, "themes": len(set(model.theme_labels_) - {-1}), "topics": model.labels_.max() + 1}
    return counts | found | {measure: sc.nmi(true, each) for measure, each in labels.items()}


def main(data: Path) -> None:
    sc.StreamClustering().fit(sc.newswire()).cut(20)  # compiles and loads, which is no part of any cost
    table = []
    for path in [*sorted(data.glob("levels/*.jsonl.gz")), *sorted(data.glob("suite/*.jsonl.gz"))]:
        if (name := path.name.split(".")[0]) != "chatter":
            rows = pd.read_json(path, lines=True, dtype=False)
            table.append({"folder": path.parent.name, "stream": name} | scores(name, rows))
            print(pd.DataFrame(table[-1:]).round(3).to_string(header=len(table) < 3, index=False), flush=True)
    pd.DataFrame(table).round(3).to_csv(RESULTS / "tree.csv", index=False)


if __name__ == "__main__":
    warnings.simplefilter("ignore", sc.StreamWarning)
    main(Path(sys.argv[1]))
