# The search that chose the default ColBERT recipe.
family: colbert
recipe: cpu
start: {train.epochs: 2, train.learning_rate: 5.0e-5, train.loss.temperature: 0.05}
steps:
  - {train.learning_rate: 1.2e-4}
  - {train.loss.temperature: 0.1}
  - {train.epochs: 4}
