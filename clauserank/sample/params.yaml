# What `clauserank init` changes in params.yaml, so that the default recipes run on inputs/contracts.
# Each key is a path in params.yaml, and its value replaces what stands there.
sources.contracts:
  reader: labels
  folder: inputs/contracts
  credit: The project's own contracts and labels (in a new project, a model-written sample).
benchmarks:
  contracts:
    source: contracts
    systems: [reranker, colbert, full, shipped]
    windows:
      tokenizer: {name: sentence-transformers/all-MiniLM-L6-v2, revision: 1110a243fdf4706b3f48f1d95db1a4f5529b4d41}
      tokens: 128
      overlap: 32
    depth: 32
    measures: [ndcg@10, mrr@10, hit@5, char_recall@5]
# With a few dozen contracts, a tenth would be too few to validate or test on.
split.train: 0.6
split.validation: 0.2

# `full` takes the shipped encoder, which a few contracts could not improve on.
recipe: {reranker: cpu, colbert: cpu}
teachers: {}

reranker.cpu.data: {sources: [contracts], protected: [], held_out_questions: {}}
reranker.cpu.chunk: {tokens: 128, overlap: 32, context_characters: {}}
reranker.cpu.train.examples_per_epoch.contracts: 960
reranker.cpu.success.benchmark: contracts

colbert.cpu.model:
  {name: sentence-transformers/all-MiniLM-L6-v2, revision: 1110a243fdf4706b3f48f1d95db1a4f5529b4d41, licence: apache-2.0}
colbert.cpu.data: {sources: [contracts], protected: [], held_out_questions: {}}
colbert.cpu.chunk: {tokens: 128, overlap: 32, context_characters: {}}
colbert.cpu.retrieve.depth: 32
colbert.cpu.mine.negatives: 50
colbert.cpu.encoder.int8_on_cpu: true
colbert.cpu.train.loss: {name: graded, temperature: 0.05}
colbert.cpu.train.low_rank: null
colbert.cpu.train.learning_rate: 5.0e-5
colbert.cpu.train.group: {positives: 1, negatives: 3}
colbert.cpu.train.examples_per_epoch.contracts: 480
colbert.cpu.train.epochs: 2
colbert.cpu.train.batch_size: 4
colbert.cpu.validation.questions: 80
colbert.cpu.success.benchmark: contracts

full.data: {sources: [contracts], protected: [], held_out_questions: {}}
full.general_sources: []
full.encoder: clauserank/shipped
full.absence.source: null
full.fit.first_stage.experts.min_documents: 3
full.fit.first_stage.ranker.min_leaf: 30
full.success.benchmark: contracts
full.success.measure: ndcg@10
full.success.max_loss_to_shipped: null
