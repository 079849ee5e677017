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
          - data/stream.ipynb
          - data/times.ipynb
          - data/windows.ipynb
          - data/languages.ipynb
          - data/words.ipynb
          - data/terms.ipynb
          - data/weights.ipynb
          - data/copies.ipynb
          - data/corpus.ipynb
          - data/datasets.ipynb
      - section: "Bursts"
        contents:
          - bursts/automaton.ipynb
          - bursts/reweighting.ipynb
          - bursts/graph.ipynb
          - bursts/forward.ipynb
      - section: "The papers' methods"
        contents:
          - cluster/kmeans.ipynb
          - cluster/prototypes.ipynb
          - cluster/cbtc.ipynb
          - cluster/coherence.ipynb
          - cluster/nmf.ipynb
      - section: "The default method"
        contents:
          - cluster/neighbours.ipynb
          - cluster/timing.ipynb
          - cluster/communities.ipynb
          - cluster/merging.ipynb
          - cluster/refinement.ipynb
          - cluster/discovery.ipynb
          - cluster/pooling.ipynb
          - cluster/sampling.ipynb
          - cluster/events.ipynb
          - cluster/streamclustering.ipynb
      - section: "Live and large streams"
        contents:
          - cluster/memory.ipynb
          - cluster/numbering.ipynb
          - cluster/live.ipynb
          - cluster/ledger.ipynb
          - cluster/updating.ipynb
          - data/partitions.ipynb
          - cluster/distributed.ipynb
      - section: "Generating streams"
        contents:
          - data/truth.ipynb
          - data/burst_streams.ipynb
          - data/shift.ipynb
          - data/drift.ipynb
          - data/content_drift.ipynb
          - data/collections.ipynb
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
          - core/storage.ipynb
          - data/columns.ipynb
          - data/sheets.ipynb
          - data/files.ipynb
          - data/readers.ipynb
          - cluster/digest.ipynb
          - cluster/names.ipynb
          - cluster/tables.ipynb
          - cluster/base.ipynb
          - cluster/persistence.ipynb
          - present/plots.ipynb
          - present/report.ipynb
          - present/summary.ipynb
          - present/terminal.ipynb
          - present/output.ipynb
          - present/result.ipynb
          - present/export.ipynb
          - present/options.ipynb
          - present/cli.ipynb
          - present/changes.ipynb
          - present/research.ipynb
          - present/parts.ipynb
