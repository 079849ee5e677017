"""What meaning adds, with the built-in word vectors and with a transformer. Needs the `encoders` extra."""

import numpy as np
import pandas as pd

import streamclust as sc
from benchmarks.common import corpus, data_folder, run

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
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
                sc.StreamClustering(labels.max() + 1, encoder=encoder).fit(each)
                for each in (stream, stream[~held])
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


def two_languages() -> pd.DataFrame:
    """The openings of Spanish articles on four uprisings, and Wikipedia's items of 2011 that name just one of them."""
    spanish, items = corpus("spanish_news"), corpus("wiki_events")
    english = pd.Series(items.texts)[items.times.year == 2011]
    named = pd.DataFrame(
        {story: english.str.contains(story, case=False) for story in sorted(set(spanish.labels))}
    )
    named = named[named.sum(axis=1) == 1]
    return pd.concat(
        [
            pd.DataFrame({"text": english[named.index], "story": named.idxmax(axis=1), "language": "en"}),
            pd.DataFrame(
                {"text": [text[:300] for text in spanish.texts], "story": spanish.labels, "language": "es"}
            ),
        ],
        ignore_index=True,
    )


def languages():
    """Whether the topics follow the stories or the languages, in one fit and after a fit on the English alone."""
    table = two_languages()
    texts, english, spanish = (
        list(table.text),
        table.query("language == 'en'"),
        table.query("language == 'es'"),
    )
    for label, encoder in {"words": None, "built-in": "auto", "multilingual": MULTILINGUAL}.items():
        whole, free = (sc.StreamClustering(k, encoder=encoder).fit(texts) for k in (4, None))
        first = sc.StreamClustering(4, encoder=encoder).fit(list(english.text))
        stories = english.story.groupby(first.labels_).agg(lambda each: each.mode()[0])
        predicted = stories.reindex(first.predict(list(spanish.text))).to_numpy()
        yield {
            "encoder": label,
            "weight": whole.meaning_weight_,
            "nmi_story": sc.nmi(table.story, whole.labels_),
            "nmi_language": sc.nmi(table.language, whole.labels_),
            "topics": len(free.topics_),
            "in_mixed_topics": (table.language == "es")
            .groupby(free.labels_)
            .transform("mean")
            .between(0.1, 0.9)
            .mean(),
            "spanish_predicted": (predicted == spanish.story).mean(),
        }


if __name__ == "__main__":
    run({"meaning_quality": given_k, "meaning_languages": languages})
