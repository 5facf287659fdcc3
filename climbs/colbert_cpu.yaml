# Changes to try on the default ColBERT recipe. Each trial trains it anew.
family: colbert
recipe: cpu
start: {}
steps:
  - {train.learning_rate: 1.0e-3}
  - {train.low_rank: 64}
  - {train.epochs: 2}
