website:
  sidebar:
    contents:
      - index.ipynb
      - section: "Guides"
        contents:
          - guide/start.ipynb
          - guide/files.ipynb
          - guide/report.ipynb
          - guide/updates.ipynb
          - guide/benchmarking.ipynb
          - guide/big_data.ipynb
          - guide/bertopic.ipynb
      - section: "From files to terms"
        contents:
          - stream/stream.ipynb
          - stream/times.ipynb
          - stream/windows.ipynb
          - text/stop_lists.ipynb
          - text/languages.ipynb
          - text/spelling.ipynb
          - text/boilerplate.ipynb
          - text/words.ipynb
          - text/habits.ipynb
          - text/terms.ipynb
          - text/weights.ipynb
          - text/vectors.ipynb
          - text/copies.ipynb
          - text/corpus.ipynb
          - generate/datasets.ipynb
      - section: "Bursts"
        contents:
          - bursts/automaton.ipynb
          - bursts/reweighting.ipynb
          - bursts/graph.ipynb
          - bursts/forward.ipynb
      - section: "The papers' methods"
        contents:
          - papers/kmeans.ipynb
          - papers/prototypes.ipynb
          - papers/cbtc.ipynb
          - papers/coherence.ipynb
          - papers/nmf.ipynb
      - section: "The default method"
        contents:
          - discover/neighbours.ipynb
          - discover/timing.ipynb
          - discover/communities.ipynb
          - discover/merging.ipynb
          - discover/refinement.ipynb
          - discover/discovery.ipynb
          - discover/pooling.ipynb
          - discover/sampling.ipynb
          - discover/events.ipynb
          - models/streamclustering.ipynb
      - section: "Live and large streams"
        contents:
          - live/memory.ipynb
          - live/numbering.ipynb
          - live/tracker.ipynb
          - live/ledger.ipynb
          - models/updating.ipynb
          - scale/partitions.ipynb
          - scale/distributed.ipynb
      - section: "Generating streams"
        contents:
          - generate/truth.ipynb
          - generate/burst_streams.ipynb
          - generate/shift.ipynb
          - generate/drift.ipynb
          - generate/content_drift.ipynb
          - generate/collections.ipynb
      - section: "Evaluation"
        contents:
          - evaluate/metrics.ipynb
          - evaluate/tracking.ipynb
          - evaluate/benchmark.ipynb
          - evaluate/inspection.ipynb
      - section: "Results"
        contents:
          - results/corpora.ipynb
          - results/cbtc.ipynb
          - results/belford.ipynb
          - results/quality.ipynb
          - results/live.ipynb
          - results/speed.ipynb
      - guide/limits.ipynb
      - guide/reference.ipynb
      - guide/contributing.ipynb
      - section: "Behind the scenes"
        contents:
          - core/messages.ipynb
          - core/parallel.ipynb
          - core/matrices.ipynb
          - core/hashing.ipynb
          - core/storage.ipynb
          - core/record.ipynb
          - core/scripts.ipynb
          - reading/columns.ipynb
          - reading/choice.ipynb
          - reading/sheets.ipynb
          - reading/files.ipynb
          - reading/readers.ipynb
          - topics/digest.ipynb
          - topics/names.ipynb
          - topics/tables.ipynb
          - models/base.ipynb
          - models/persistence.ipynb
          - present/plots.ipynb
          - present/report.ipynb
          - present/summary.ipynb
          - present/terminal.ipynb
          - present/output.ipynb
          - present/result.ipynb
          - present/export.ipynb
          - cli/options.ipynb
          - cli/main.ipynb
          - cli/changes.ipynb
          - cli/research.ipynb
          - cli/parts.ipynb
