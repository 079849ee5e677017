"""Topics and events from dated text, found by when words burst."""

from importlib import import_module
from typing import Any

__version__ = "0.1.0"

# Names load on first use, so that importing the package costs nothing.
_MODULES = {
    "core.messages": ["InputError", "StreamWarning"],
    "stream.stream": ["Stream"],
    "reading.readers": ["read"],
    "generate.datasets": ["newswire", "state_of_the_union"],
    "generate.burst_streams": ["burst_stream"],
    "generate.shift": ["shift_stream"],
    "generate.drift": ["drift_stream"],
    "generate.content_drift": ["content_drift_stream"],
    "generate.collections": ["load_newsgroups", "load_reuters", "cbtc_dataset", "belford_dataset"],
    "bursts.automaton": ["kleinberg", "detect_bursts"],
    "models.kmeans": ["SphericalKMeans"],
    "models.cbtc": ["CBTC"],
    "evaluate.metrics": ["purity", "f_measure", "pair_f1", "nmi", "cohesion", "temporal_entropy"],
    "models.streamclustering": ["StreamClustering"],
    "models.base": ["TopicModel"],
    "discover.tuning": ["Tuning"],
    "models.persistence": ["load"],
    "models.nmf": ["DynamicNMF"],
    "evaluate.tracking": ["window_scores", "detection_delays"],
    "evaluate.events": ["event_scores", "event_matches", "chatter_scores", "shuffled_over_real"],
    "evaluate.trends": ["trends"],
    "evaluate.benchmark": ["compare"],
    "evaluate.inspection": ["explain", "topics_by", "words_over_time", "stability"],
    "present.report": ["write_report"],
    "present.treeplot": ["plot_tree"],
    "present.plots": [
        "plot_timeline",
        "plot_bursts",
        "plot_term",
        "plot_graph",
        "plot_map",
        "plot_confusion",
        "plot_truth",
    ],
}
_HOME = {name: module for module, names in _MODULES.items() for name in names}
__all__ = list(_HOME)


def __getattr__(name: str) -> Any:
    if name not in _HOME:
        raise AttributeError(f"module 'streamclust' has no attribute {name!r}")
    return getattr(import_module(f"streamclust.{_HOME[name]}"), name)


def __dir__() -> list[str]:
    return sorted(_HOME)
