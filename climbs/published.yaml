# The steps of the search behind kmad00/legal-colbert-v1, scored here on validation data. Meant for a GPU.
family: colbert
recipe: gte
start: {train.epochs: 3, train.loss.temperature: 0.02}
steps:
  - {train.epochs: 5}
  - {train.loss.temperature: 0.01}
  - {train.loss.temperature: 0.05}
  - {train.learning_rate: 1.0e-5}
  - {train.epochs: 10}
  - {mine.min_grade.acord: 2}
  # The share of warm-up was not published.
  - {train.epochs: 15, train.warmup: 0.1}
