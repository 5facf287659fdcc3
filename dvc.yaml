# A `foreach` stage runs for each model family in `recipe` (${key} is the family, ${item} its recipe), or each benchmark.
# DVC does not follow imports, so `check` does: data/code/<stage> is a digest of all the code that the stage runs.
stages:
  check:
    cmd: python -m stages.check
    deps: [params.yaml, labels, stages, clauserank]
    outs: [data/code, data/plan.json]

  # The sources, read once for every system.
  fetch:
    cmd: python -m stages.fetch
    deps: [data/code/fetch, data/plan.json, inputs, labels]
    params: [sources]
    outs: [data/raw]
    metrics:
      - metrics/sources/fetched.json: {cache: false}

  validate_spans:
    cmd: python -m stages.validate_spans
    deps: [data/code/validate_spans, data/plan.json, data/raw]
    params: [sources]
    outs: [data/labelled]
    metrics:
      - metrics/sources/spans.json: {cache: false}

  # Training each family.
  fetch_model:
    foreach: ${recipe}
    do:
      cmd: python -m stages.fetch_model ${key}
      deps: [data/code/fetch_model, inputs]
      params: ["${key}.${item}.model"]
      outs: ["models/${key}/base"]
      metrics:
        - metrics/${key}/base_model.json: {cache: false}

  split:
    foreach: ${recipe}
    do:
      cmd: python -m stages.split ${key}
      deps: [data/code/split, data/labelled]
      params: ["${key}.${item}.data", sources, split, benchmarks]
      outs:
        - data/${key}/split
        - metrics/${key}/duplicates.csv: {cache: false}
      metrics:
        - metrics/${key}/split.json: {cache: false}

  chunk:
    foreach: ${recipe}
    do:
      cmd: python -m stages.chunk ${key}
      deps: [data/code/chunk, "data/${key}/split", "models/${key}/base"]
      params: ["${key}.${item}.chunk"]
      outs: ["data/${key}/passages"]

  mine_negatives:
    foreach: ${recipe}
    do:
      cmd: python -m stages.mine_negatives ${key}
      deps: [data/code/mine_negatives, "data/${key}/passages/train"]
      params: ["${key}.${item}.mine"]
      outs: ["data/${key}/examples/mined.parquet"]
      metrics:
        - metrics/${key}/examples.json: {cache: false}

  teach:
    foreach: ${teachers}
    do:
      cmd: python -m stages.teach ${key} ${item}
      deps:
        - data/code/teach
        - models/${item}/tuned
        - data/${key}/passages/train
        - data/${key}/examples/mined.parquet
      params: ["${key}.${recipe.colbert_small}.encoder"]
      outs: ["data/${key}/examples/teacher"]

  train:
    foreach: ${recipe}
    do:
      cmd: python -m stages.train ${key}
      deps:
        - data/code/train@${key}
        - models/${key}/base
        - data/${key}/passages
        - data/${key}/examples
      params:
        - ${key}.${item}.encoder
        - ${key}.${item}.train
        - ${key}.${item}.retrieve
        - ${key}.${item}.validation
      outs: ["models/${key}/tuned"]
      metrics:
        - metrics/${key}/training.json: {cache: false}
      plots:
        - metrics/${key}/curve.csv: {cache: false, x: epoch, y: ndcg@10}

  # Training `full`.
  split_full:
    cmd: python -m stages.split_full
    deps: [data/code/split_full, data/plan.json, data/labelled, labels/clause_types.yaml]
    params: [full.data, full.absence, full.general_sources, sources, split, benchmarks]
    outs:
      - data/full/split
      - metrics/full/duplicates.csv: {cache: false}
    metrics:
      - metrics/full/split.json: {cache: false}
      - metrics/full/absent.json: {cache: false}

  export_encoder:
    cmd: python -m stages.export_encoder
    deps:
      - data/code/export_encoder
      - ${full.encoder}
      - data/full/split/train
      - data/full/split/validation
      - data/full/split/kept_out.json
    params: [full.general_sources, full.vectors]
    outs: [models/full/encoder]

  train_full:
    cmd: python -m stages.train_full tuned
    deps:
      - data/code/train_full
      - models/full/encoder
      - data/full/split/train
      - data/full/split/validation
      - labels/clause_types.yaml
      - labels/rewordings/train.yaml
      - labels/off_topic/train.yaml
    params: [full.general_sources, full.fit]
    outs: [models/full/tuned]

  validate_full:
    cmd: python -m stages.validate_full
    deps:
      - data/code/validate_full
      - data/plan.json
      - models/full/encoder
      - models/full/tuned
      - data/full/split/validation
      - labels
    params: [benchmarks]
    metrics:
      - metrics/full/training.json: {cache: false}

  refit_full:
    cmd: python -m stages.train_full refits
    deps:
      - data/code/train_full
      - models/full/encoder
      - data/full/split/train
      - data/full/split/validation
      - data/full/split/kept_out.json
      - labels/clause_types.yaml
      - labels/rewordings/train.yaml
      - labels/off_topic/train.yaml
    params: [full.general_sources, full.fit]
    outs: [models/full/refits]

  # Testing: each system writes its runs, and one stage measures them all.
  prepare_benchmark:
    foreach: ${benchmarks}
    do:
      cmd: python -m stages.prepare_benchmark ${key}
      deps: [data/code/prepare_benchmark, data/plan.json, data/labelled, labels, inputs]
      params: ["benchmarks.${key}", split]
      outs: ["data/benchmarks/${key}", "data/runs/bm25/${key}.parquet"]

  select_tests:
    foreach: ${recipe}
    do:
      cmd: python -m stages.select_tests ${key}
      deps: [data/code/select_tests, data/plan.json, data/benchmarks]
      outs: ["data/${key}/tests"]

  score_baselines:
    foreach: ${recipe}
    do:
      cmd: python -m stages.score_baselines ${key}
      deps: ["data/code/score_baselines@${key}", "data/${key}/tests", inputs]
      params: ["${key}.${item}.baselines"]
      outs: ["data/runs/${key}_baselines.parquet"]
      metrics:
        - metrics/${key}/baseline_models.json: {cache: false}

  score_base:
    foreach: ${recipe}
    do:
      cmd: python -m stages.score ${key} base
      deps: ["data/code/score@${key}", "data/${key}/tests", "models/${key}/base"]
      params: ["${key}.${item}.encoder"]
      outs: ["data/runs/${key}_base.parquet"]

  score_tuned:
    foreach: ${recipe}
    do:
      cmd: python -m stages.score ${key} tuned
      deps: ["data/code/score@${key}", "data/${key}/tests", "models/${key}/tuned"]
      params: ["${key}.${item}.encoder"]
      outs: ["data/runs/${key}_tuned.parquet"]

  score_full:
    cmd: python -m stages.score_full full
    deps:
      - data/code/score_full
      - data/plan.json
      - data/benchmarks
      - labels
      - models/full/encoder
      - models/full/tuned
      - models/full/refits
    params: [benchmarks]
    outs: [data/runs/full.parquet]

  score_shipped:
    cmd: python -m stages.score_full shipped
    deps: [data/code/score_full, data/plan.json, data/benchmarks, labels, clauserank/shipped]
    params: [benchmarks]
    outs: [data/runs/shipped.parquet]

  evaluate:
    foreach: ${benchmarks}
    do:
      cmd: python -m stages.evaluate ${key}
      deps: [data/code/evaluate, data/plan.json, "data/benchmarks/${key}", data/runs]
      params: ["benchmarks.${key}", intervals]
      outs:
        - data/results/${key}.parquet
        - metrics/intervals/${key}.csv: {cache: false}
      metrics:
        - metrics/${key}: {cache: false}

  evaluate_presence:
    cmd: python -m stages.evaluate_presence
    deps: [data/code/evaluate_presence, models/full/encoder, models/full/tuned, data/full/split/test, labels]
    params: [full.general_sources]
    outs:
      - metrics/full/reliability.csv: {cache: false}
    metrics:
      - metrics/full/presence.json: {cache: false}

  # Releases. Each needs only its own system.
  publish:
    foreach: ${recipe}
    do:
      cmd: python -m stages.publish ${key}
      deps:
        - data/code/publish@${key}
        - clauserank/pipeline/templates
        - clauserank/families/${key}/usage.md
        - data/plan.json
        - data/${key}/passages/validation
        - data/${key}/tests
        - data/runs/bm25
        - data/runs/${key}_baselines.parquet
        - data/runs/${key}_base.parquet
        - data/runs/${key}_tuned.parquet
        - models/${key}/base
        - models/${key}/tuned
        - metrics/sources/fetched.json
        - metrics/${key}/curve.csv
      params: ["${key}.${item}", sources, benchmarks]
      outs: ["models/${key}/release"]
      metrics:
        - metrics/${key}/verdict.json: {cache: false}

  publish_full:
    cmd: python -m stages.publish_full
    deps:
      - data/code/publish_full
      - clauserank/pipeline/templates
      - data/plan.json
      - data/benchmarks
      - data/runs/bm25
      - data/runs/full.parquet
      - data/runs/shipped.parquet
      - models/full/encoder
      - models/full/tuned
      - metrics/sources/fetched.json
      - metrics/full/presence.json
    params: [full, sources, benchmarks]
    outs:
      - models/full/release
      - metrics/full/shipped.json: {cache: false}
    metrics:
      - metrics/full/verdict.json: {cache: false}

  # The page quotes contracts, so it stays out of Git.
  report:
    cmd: python -m stages.report
    deps:
      - data/code/report
      - clauserank/evaluation/report/report.html.j2
      - data/plan.json
      - data/benchmarks
      - data/runs
      - data/results
      - metrics
    params: [recipe, benchmarks, intervals]
    outs: [reports/report.html]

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
