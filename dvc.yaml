# Most stages run once for each model family in `recipe` (${key} is the family, ${item} its
# recipe), or for each benchmark. DVC does not follow imports, so `deps` lists every module that a stage uses.
stages:
  # First in the file, so that DVC runs it before any long work.
  check:
    cmd: python -m stages.check
    deps:
      - params.yaml
      - stages/check.py
      - stages/__init__.py
      - stages/common.py
      - clauserank

  fetch:
    foreach: ${recipe}
    do:
      cmd: python -m stages.fetch ${key}
      deps:
        - stages/fetch.py
        - stages/__init__.py
        - stages/common.py
        - clauserank/__init__.py
        - clauserank/core
        - clauserank/sources/__init__.py
        - clauserank/sources/settings.py
        - clauserank/sources/fetching.py
        - clauserank/sources/bundle.py
        - clauserank/documents/__init__.py
        - clauserank/documents/formats.py
        - clauserank/documents/text.py
        - inputs
      params:
        - ${key}.${item}.data.sources
        - ${key}.${item}.data.protected
        - sources
      outs:
        - data/${key}/raw
      metrics:
        - metrics/${key}/sources.json:
            cache: false

  fetch_model:
    foreach: ${recipe}
    do:
      cmd: python -m stages.fetch_model ${key}
      deps:
        - stages/fetch_model.py
        - stages/__init__.py
        - stages/common.py
        - clauserank/__init__.py
        - clauserank/core
        - clauserank/base_models.py
        - inputs
      params:
        - ${key}.${item}.model
      outs:
        - models/${key}/base
      metrics:
        - metrics/${key}/base_model.json:
            cache: false

  validate_spans:
    foreach: ${recipe}
    do:
      cmd: python -m stages.validate_spans ${key}
      deps:
        - stages/validate_spans.py
        - stages/__init__.py
        - stages/common.py
        - clauserank/__init__.py
        - clauserank/core
        - clauserank/sources
        - clauserank/documents
        - data/${key}/raw
      params:
        - ${key}.${item}.data.sources
        - ${key}.${item}.data.protected
        - sources
      outs:
        - data/${key}/labelled
      metrics:
        - metrics/${key}/spans.json:
            cache: false

  split:
    foreach: ${recipe}
    do:
      cmd: python -m stages.split ${key}
      deps:
        - stages/split.py
        - stages/__init__.py
        - stages/common.py
        - clauserank/__init__.py
        - clauserank/core
        - clauserank/sources/__init__.py
        - clauserank/sources/settings.py
        - clauserank/splitting.py
        - clauserank/duplicates.py
        - data/${key}/labelled
      params:
        - ${key}.${item}.data
        - sources
        - split
      outs:
        - data/${key}/split
        - metrics/${key}/duplicates.csv:
            cache: false
      metrics:
        - metrics/${key}/split.json:
            cache: false

  chunk:
    foreach: ${recipe}
    do:
      cmd: python -m stages.chunk ${key}
      deps:
        - stages/chunk.py
        - stages/__init__.py
        - stages/common.py
        - clauserank/__init__.py
        - clauserank/core
        - clauserank/passages.py
        - clauserank/offsets.py
        - clauserank/windows.py
        - data/${key}/split
        - models/${key}/base
      params:
        - ${key}.${item}.chunk
      outs:
        - data/${key}/passages

  mine_negatives:
    foreach: ${recipe}
    do:
      cmd: python -m stages.mine_negatives ${key}
      deps:
        - stages/mine_negatives.py
        - stages/__init__.py
        - stages/common.py
        - clauserank/__init__.py
        - clauserank/core
        - clauserank/mining.py
        - clauserank/bm25.py
        - clauserank/grades.py
        - data/${key}/split/train
        - data/${key}/passages/train
      params:
        - ${key}.${item}.mine
      outs:
        - data/${key}/examples.parquet
      metrics:
        - metrics/${key}/examples.json:
            cache: false

  retrieve:
    foreach: ${recipe}
    do:
      cmd: python -m stages.retrieve ${key}
      deps:
        - stages/retrieve.py
        - stages/__init__.py
        - stages/common.py
        - clauserank/__init__.py
        - clauserank/core
        - clauserank/bm25.py
        - data/${key}/split/validation
        - data/${key}/passages/validation
        - data/${key}/split/test
        - data/${key}/passages/test
      params:
        - ${key}.${item}.retrieve
      outs:
        - data/${key}/candidates

  # Reads nothing of the test set.
  train:
    foreach: ${recipe}
    do:
      cmd: python -m stages.train ${key}
      deps:
        - stages/train.py
        - stages/launching.py
        - stages/__init__.py
        - stages/common.py
        - clauserank/__init__.py
        - clauserank/core
        - clauserank/neural
        - clauserank/windows.py
        - clauserank/onnx_model.py
        - clauserank/families/lookup.py
        - clauserank/families/${key}/settings.py
        - clauserank/families/${key}/scoring
        - clauserank/families/${key}/training.py
        - clauserank/training
        - clauserank/grades.py
        - clauserank/evaluation/__init__.py
        - clauserank/evaluation/measures.py
        - models/${key}/base
        - data/${key}/split/train
        - data/${key}/passages/train
        - data/${key}/split/validation
        - data/${key}/passages/validation
        - data/${key}/examples.parquet
        - data/${key}/candidates/validation.parquet
      params:
        - ${key}.${item}.encoder
        - ${key}.${item}.train
        - ${key}.${item}.validation
      outs:
        - models/${key}/tuned
      metrics:
        - metrics/${key}/training.json:
            cache: false
      plots:
        - metrics/${key}/curve.csv:
            cache: false
            x: epoch
            y: ndcg@10

  score_baselines:
    foreach: ${recipe}
    do:
      cmd: python -m stages.score_baselines ${key}
      deps:
        - stages/score_baselines.py
        - stages/__init__.py
        - stages/common.py
        - clauserank/__init__.py
        - clauserank/core
        - clauserank/baselines
        - clauserank/base_models.py
        - clauserank/neural
        - clauserank/windows.py
        - clauserank/onnx_model.py
        - inputs
        - data/${key}/split/test
        - data/${key}/passages/test
        - data/${key}/candidates/test.parquet
      params:
        - ${key}.${item}.baselines
      outs:
        - data/${key}/runs/baselines.parquet
      metrics:
        - metrics/${key}/baseline_models.json:
            cache: false

  score_base:
    foreach: ${recipe}
    do:
      cmd: python -m stages.score ${key} base
      deps:
        - stages/score.py
        - stages/launching.py
        - stages/__init__.py
        - stages/common.py
        - clauserank/__init__.py
        - clauserank/core
        - clauserank/neural
        - clauserank/windows.py
        - clauserank/onnx_model.py
        - clauserank/families/lookup.py
        - clauserank/families/${key}/settings.py
        - clauserank/families/${key}/scoring
        - models/${key}/base
        - data/${key}/split/test
        - data/${key}/passages/test
        - data/${key}/candidates/test.parquet
      params:
        - ${key}.${item}.encoder
      outs:
        - data/${key}/runs/base.parquet

  score_tuned:
    foreach: ${recipe}
    do:
      cmd: python -m stages.score ${key} tuned
      deps:
        - stages/score.py
        - stages/launching.py
        - stages/__init__.py
        - stages/common.py
        - clauserank/__init__.py
        - clauserank/core
        - clauserank/neural
        - clauserank/windows.py
        - clauserank/onnx_model.py
        - clauserank/families/lookup.py
        - clauserank/families/${key}/settings.py
        - clauserank/families/${key}/scoring
        - models/${key}/tuned
        - data/${key}/split/test
        - data/${key}/passages/test
        - data/${key}/candidates/test.parquet
      params:
        - ${key}.${item}.encoder
      outs:
        - data/${key}/runs/tuned.parquet

  evaluate:
    foreach: ${benchmarks}
    do:
      cmd: python -m stages.evaluate ${key}
      deps:
        - stages/evaluate.py
        - stages/__init__.py
        - stages/common.py
        - clauserank/__init__.py
        - clauserank/core
        - clauserank/evaluation
        - data/${item.family}/split/test
        - data/${item.family}/passages/test
        - data/${item.family}/candidates/test.parquet
        - data/${item.family}/runs/baselines.parquet
        - data/${item.family}/runs/base.parquet
        - data/${item.family}/runs/tuned.parquet
      params:
        - benchmarks.${key}
        - intervals
      outs:
        - data/${item.family}/results/${key}.parquet
        - metrics/intervals/${key}.csv:
            cache: false

  publish:
    foreach: ${recipe}
    do:
      cmd: python -m stages.publish ${key}
      deps:
        - stages/publish.py
        - stages/__init__.py
        - stages/common.py
        - clauserank/__init__.py
        - clauserank/core
        - clauserank/sources/__init__.py
        - clauserank/sources/settings.py
        - clauserank/release
        - clauserank/evaluation
        - clauserank/families/${key}/usage.md
        - models/${key}/base
        - models/${key}/tuned
        - data/${key}/results
        - metrics/${key}/sources.json
        - metrics/${key}/curve.csv
      params:
        - ${key}.${item}.data
        - ${key}.${item}.chunk
        - ${key}.${item}.mine
        - ${key}.${item}.retrieve
        - ${key}.${item}.encoder
        - ${key}.${item}.train
        - ${key}.${item}.validation
        - ${key}.${item}.success
        - sources
        - benchmarks
      outs:
        - models/${key}/release
      metrics:
        - metrics/${key}/verdict.json:
            cache: false

  # The system `full`, on the split and the windows of one family.
  fetch_encoder:
    cmd: python -m stages.fetch_encoder
    deps:
      - stages/fetch_encoder.py
      - stages/__init__.py
      - stages/common.py
      - clauserank/__init__.py
      - clauserank/core
      - clauserank/base_models.py
      - clauserank/full/__init__.py
      - clauserank/full/fetching.py
      - inputs
    params:
      - full.encoder
    outs:
      - models/full/encoder
    metrics:
      - metrics/full/base_model.json:
          cache: false

  label_absence:
    cmd: python -m stages.label_absence
    deps:
      - stages/label_absence.py
      - stages/__init__.py
      - stages/common.py
      - clauserank/__init__.py
      - clauserank/core
      - clauserank/full/__init__.py
      - clauserank/full/settings.py
      - clauserank/full/absence.py
      - clauserank/full/search/__init__.py
      - clauserank/full/search/questions.py
      - clauserank/full/search/terms.py
      - data/${full.data.family}/split
      - data/${full.data.family}/labelled
      - data/${full.absence.family}/labelled
    params:
      - full.data
      - full.absence
    outs:
      - data/full/absent
    metrics:
      - metrics/full/absent.json:
          cache: false

  # Reads nothing of the test set.
  train_full:
    cmd: python -m stages.train_full
    deps:
      - stages/train_full.py
      - stages/__init__.py
      - stages/common.py
      - clauserank/__init__.py
      - clauserank/core
      - clauserank/full/__init__.py
      - clauserank/full/settings.py
      - clauserank/full/search
      - clauserank/full/fitting
      - clauserank/full/testing
      - clauserank/bm25.py
      - clauserank/windows.py
      - clauserank/onnx_model.py
      - clauserank/evaluation
      - stages/full_inputs.py
      - models/full/encoder
      - data/${full.data.family}/split/train
      - data/full/absent/train.parquet
      - data/${full.data.family}/split/validation
      - data/full/absent/validation.parquet
      - data/${full.data.family}/passages/validation
      - wordings/train.yaml
      - wordings/validation.yaml
    params:
      - full.data
      - full.fit
    outs:
      - models/full/tuned
      - data/full/topics.json
    metrics:
      - metrics/full/training.json:
          cache: false

  ablate_full:
    cmd: python -m stages.ablate_full
    deps:
      - stages/ablate_full.py
      - stages/__init__.py
      - stages/common.py
      - clauserank/__init__.py
      - clauserank/core
      - clauserank/full/__init__.py
      - clauserank/full/settings.py
      - clauserank/full/search
      - clauserank/full/fitting
      - clauserank/full/testing
      - clauserank/bm25.py
      - clauserank/windows.py
      - clauserank/onnx_model.py
      - clauserank/evaluation
      - clauserank/neural
      - clauserank/families/lookup.py
      - clauserank/families/reranker/settings.py
      - clauserank/families/reranker/scoring
      - clauserank/families/colbert/settings.py
      - clauserank/families/colbert/scoring
      - stages/full_inputs.py
      - models/full/encoder
      - models/full/tuned
      - models/reranker/base
      - models/reranker/tuned
      - models/colbert/tuned
      - data/full/topics.json
      - data/${full.data.family}/split/validation
      - data/${full.data.family}/passages/validation
      - wordings/train.yaml
    params:
      - full.data
      - full.fit
      - reranker.${recipe.reranker}.encoder
      - colbert.${recipe.colbert}.encoder
    outs:
      - metrics/full/ablation.csv:
          cache: false

  evaluate_full:
    cmd: python -m stages.evaluate_full
    deps:
      - stages/evaluate_full.py
      - stages/__init__.py
      - stages/common.py
      - clauserank/__init__.py
      - clauserank/core
      - clauserank/full/__init__.py
      - clauserank/full/settings.py
      - clauserank/full/search
      - clauserank/full/fitting
      - clauserank/full/testing
      - clauserank/bm25.py
      - clauserank/windows.py
      - clauserank/onnx_model.py
      - clauserank/evaluation
      - stages/full_inputs.py
      - models/full/encoder
      - stages/full_results.py
      - models/full/tuned
      - data/${full.data.family}/split/test
      - data/full/absent/test.parquet
      - data/${full.data.family}/passages/test
      - wordings/test.yaml
    params:
      - full.data
      - full.fit
      - benchmarks.${full.data.benchmark}
    outs:
      - data/full/results/original.parquet
      - data/full/results/reworded.parquet
      - data/full/first_hits.parquet
      - metrics/full/reliability.csv:
          cache: false
    metrics:
      - metrics/full/presence.json:
          cache: false

  evaluate_shipped:
    cmd: python -m stages.evaluate_shipped
    deps:
      - stages/evaluate_shipped.py
      - stages/__init__.py
      - stages/common.py
      - clauserank/__init__.py
      - clauserank/core
      - clauserank/full/__init__.py
      - clauserank/full/settings.py
      - clauserank/full/search
      - clauserank/full/fitting
      - clauserank/full/testing
      - clauserank/bm25.py
      - clauserank/windows.py
      - clauserank/onnx_model.py
      - clauserank/evaluation
      - clauserank/searching/__init__.py
      - clauserank/searching/models.py
      - clauserank/shipped
      - stages/full_inputs.py
      - stages/full_results.py
      - data/${full.data.family}/split/test
      - data/${full.data.family}/passages/test
    params:
      - full.data
      - full.compare_with_shipped
      - benchmarks.${full.data.benchmark}
    outs:
      - data/full/results/shipped.parquet

  evaluate_unseen:
    cmd: python -m stages.evaluate_unseen
    deps:
      - stages/evaluate_unseen.py
      - stages/__init__.py
      - stages/common.py
      - clauserank/__init__.py
      - clauserank/core
      - clauserank/full/__init__.py
      - clauserank/full/settings.py
      - clauserank/full/search
      - clauserank/full/fitting
      - clauserank/full/testing
      - clauserank/bm25.py
      - clauserank/windows.py
      - clauserank/onnx_model.py
      - clauserank/evaluation
      - stages/full_inputs.py
      - models/full/encoder
      - stages/full_results.py
      - wordings/test.yaml
      - data/${full.data.family}/split/train
      - data/full/absent/train.parquet
      - data/${full.data.family}/split/validation
      - data/full/absent/validation.parquet
      - data/${full.data.family}/split/test
      - data/${full.data.family}/passages/test
      - wordings/train.yaml
    params:
      - full.data
      - full.fit
      - full.unseen
      - benchmarks.${full.data.benchmark}
    outs:
      - data/full/results/unseen.parquet
      - data/full/results/unseen_reworded.parquet

  evaluate_mini:
    cmd: python -m stages.evaluate_mini
    deps:
      - stages/evaluate_mini.py
      - stages/__init__.py
      - stages/common.py
      - clauserank/__init__.py
      - clauserank/core
      - clauserank/full/__init__.py
      - clauserank/full/settings.py
      - clauserank/full/search
      - clauserank/full/fitting
      - clauserank/full/testing
      - clauserank/bm25.py
      - clauserank/windows.py
      - clauserank/onnx_model.py
      - clauserank/evaluation
      - clauserank/duplicates.py
      - stages/full_inputs.py
      - models/full/encoder
      - data/${full.data.family}/split/train
      - data/full/absent/train.parquet
      - data/${full.data.family}/split/validation
      - data/full/absent/validation.parquet
      - data/${full.data.family}/labelled
      - wordings/train.yaml
    params:
      - full.data
      - full.fit
      - full.mini
      - split.duplicate_overlap
    outs:
      - metrics/${full.data.benchmark}_mini/curve.csv:
          cache: false
    metrics:
      - metrics/${full.data.benchmark}_mini/full.json:
          cache: false

  publish_full:
    cmd: python -m stages.publish_full
    deps:
      - stages/publish_full.py
      - stages/__init__.py
      - stages/common.py
      - clauserank/__init__.py
      - clauserank/core
      - clauserank/sources/__init__.py
      - clauserank/sources/settings.py
      - clauserank/release
      - clauserank/evaluation
      - clauserank/full/__init__.py
      - clauserank/full/settings.py
      - stages/full_results.py
      - models/full/encoder
      - models/full/tuned
      - data/full/results
      - data/${full.data.family}/results/${full.data.benchmark}.parquet
      - metrics/${full.data.family}/sources.json
      - metrics/full/presence.json
    params:
      - full.data
      - full.fit
      - full.absence
      - full.success
      - benchmarks.${full.data.benchmark}
      - intervals
      - sources
    outs:
      - models/full/release
      - metrics/full/intervals.csv:
          cache: false
    metrics:
      - metrics/full/verdict.json:
          cache: false

  ship_full:
    cmd: python -m stages.ship_full
    deps:
      - stages/ship_full.py
      - stages/__init__.py
      - stages/common.py
      - clauserank/__init__.py
      - clauserank/core
      - clauserank/base_models.py
      - clauserank/windows.py
      - clauserank/onnx_model.py
      - clauserank/full/__init__.py
      - clauserank/full/fetching.py
      - clauserank/full/search
      - models/full/release
    params:
      - full.encoder
    outs:
      - models/full/shipped
      - metrics/full/shipped.json:
          cache: false

  summarise:
    foreach: ${benchmarks}
    do:
      cmd: python -m stages.summarise ${key}
      deps:
        - stages/summarise.py
        - stages/__init__.py
        - stages/common.py
        - clauserank/__init__.py
        - clauserank/core
        - clauserank/evaluation
        - stages/full_results.py
        - data/${item.family}/results/${key}.parquet
        - data/full/results
      params:
        - benchmarks.${key}
        - full.data.benchmark
      metrics:
        - metrics/${key}:
            cache: false

  # The page quotes contracts, so it stays out of Git.
  report:
    cmd: python -m stages.report
    deps:
      - stages/report.py
      - stages/__init__.py
      - stages/common.py
      - clauserank/__init__.py
      - clauserank/core
      - clauserank/report
      - clauserank/evaluation
      - clauserank/release/__init__.py
      - clauserank/release/verdict.py
      - stages/full_results.py
      - data
      - metrics
    params:
      - recipe
      - benchmarks
      - intervals
      - full.data.benchmark
    outs:
      - reports/report.html

plots:
  - Training loss:
      template: stages/loss_plot.json
      x: epoch
      y:
        metrics/reranker/curve.csv: loss
        metrics/colbert/curve.csv: loss
  - Reliability of the confidence:
      x: confidence
      y_label: share of contracts with the clause
      y:
        metrics/full/reliability.csv: [share_present, confidence]
  - Mini benchmark, by characters:
      x: k
      y_label: share of characters
      y:
        metrics/${full.data.benchmark}_mini/curve.csv: [precision, recall]
