"""What meaning adds, with the built-in word vectors and with a transformer. Needs the `encoders` extra."""

import numpy as np
import pandas as pd

import streamclust as sc
from benchmarks.common import corpus, data_folder, run

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
LEVELS = ["agnews", "airline", "banking", "biomedical", "wiki_2022"]
ENCODERS = {"words": None, "built-in": "auto", "MiniLM": MINILM}


def truth(name: str) -> np.ndarray:
    table = pd.read_json(next(data_folder().glob(f"*/{name}.jsonl.gz")), lines=True, dtype=False)
    return pd.factorize(table["theme" if "theme" in table else "label"])[0]


def given_k():
    """A fit on everything, and a fit on a random half that predicts the other, both scored on that other half."""
    peers = pd.read_csv(data_folder() / "level_peers.csv").query("given_k").groupby("stream")["nmi"].max()
    for name in LEVELS:
        stream, labels = corpus(name), truth(name)
        held = np.random.default_rng(0).random(len(stream)) < 0.5
        for label, encoder in ENCODERS.items():
            whole, half = (
                sc.StreamClustering(labels.max() + 1, encoder=encoder).fit(each) for each in (stream, stream[~held])
            )
            yield {
                "stream": name,
                "encoder": label,
                "weight": whole.meaning_weight_,
                "nmi": sc.nmi(labels, whole.labels_),
                "best_peer": peers[name],
                "fit_on_half": sc.nmi(labels[held], whole.labels_[held]),
                "predicted_half": sc.nmi(labels[held], half.predict(stream[held])),
            }


if __name__ == "__main__":
    run({"meaning_quality": given_k})
