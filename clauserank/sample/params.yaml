# What `clauserank init` changes in params.yaml to run the default recipes on the sample.
# Each key is a path in params.yaml, and its value replaces what stands there.
sources.sample_contracts:
  reader: legalbench_rag
  folder: inputs/sample/contracts
  credit: The clauserank sample contracts, model-written and model-labelled.
sources.sample_clauses:
  reader: beir
  folder: inputs/sample/clauses
  judged_only: true
  credit: The clauserank sample clauses, model-written and model-labelled.
benchmarks:
  sample_contracts: {family: reranker, measures: [ndcg@10, mrr@10, hit@5, char_recall@5]}
  sample_clauses: {family: colbert, measures: [ndcg@5, ndcg@10, 4star_precision@5]}
# With six contracts a domain, a tenth would leave one for the test.
split.train: 0.5
split.validation: 0.17

reranker.cpu.data: {sources: [sample_contracts], protected: [], held_out_questions: {}}
reranker.cpu.chunk: {tokens: 96, overlap: 24, context_characters: {}}
reranker.cpu.train.examples_per_epoch: {}
reranker.cpu.success.benchmark: sample_contracts

colbert.cpu.data: {sources: [sample_clauses], protected: [], held_out_questions: {}}
colbert.cpu.chunk.context_characters: {}
colbert.cpu.mine.min_grade: {}
colbert.cpu.train.examples_per_epoch: {}
colbert.cpu.success.benchmark: sample_clauses

full.data.benchmark: sample_contracts
full.absence.source: null
full.fit.first_stage.experts.min_documents: 2
full.fit.first_stage.ranker.min_leaf: 20
full.fit.first_stage.ranker.trees: 60
full.mini.questions_per_domain: 5
full.success.benchmark: sample_contracts
