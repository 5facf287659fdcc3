# Every hyperparameter. docs/parameters.md explains each key.

# The recipe that each model family runs: `dvc exp run -S recipe.reranker=ettin`.
recipe:
  reranker: cpu
  colbert: cpu
  colbert_small: cpu

# The family whose tuned model each of these is distilled from.
teachers: {colbert_small: colbert}

reranker:
  cpu:
    model:
      name: cross-encoder/ms-marco-MiniLM-L6-v2
      revision: 233902d25c440f23af6f7d6e94d2946bac0bee0a
      licence: apache-2.0
    data: {sources: [legalbench_rag], protected: [], held_out_questions: {}}
    chunk: {tokens: 384, overlap: 96, context_characters: {}}
    mine: {negatives: 24, min_grade: {}}
    retrieve: {depth: 32}
    baselines: {}
    encoder: {max_length: 512, int8_on_cpu: true}
    train:
      loss: {name: listwise}
      group: {positives: 1, negatives: 2}
      examples_per_epoch: {legalbench_rag: 960}
      epochs: 2
      batch_size: 4
      accumulation: 1
      learning_rate: 6.0e-5
      warmup: 0.1
      weight_decay: 0.01
      max_grad_norm: 1.0
      dropout: false
      freeze_word_embeddings: true
      seed: 42
    validation: {questions: 80, seed: 42}
    success: {benchmark: legalbench_rag, measure: ndcg@10, min_gain: 0.02, max_domain_drop: 0.02}
    needs_gpu: false

  # lxyuan/LegalBenchRAG-Ettin-150M-Reranker, as published.
  ettin:
    model:
      name: cross-encoder/ettin-reranker-150m-v1
      revision: 025501c4e0f9bbeb4c5b198318e0089ff061cc14
      licence: apache-2.0
    data: {sources: [legalbench_rag], protected: [], held_out_questions: {}}
    chunk: {tokens: 384, overlap: 96, context_characters: {}}
    mine: {negatives: 4, min_grade: {}}
    retrieve: {depth: 32}
    baselines: {}
    encoder: {max_length: 512, int8_on_cpu: false}
    train:
      loss: {name: bce}
      group: null
      examples_per_epoch: {}
      epochs: 3
      batch_size: 8
      accumulation: 4
      learning_rate: 2.0e-5
      warmup: 0.1
      weight_decay: 0.01
      max_grad_norm: 1.0
      dropout: true
      freeze_word_embeddings: false
      seed: 42
    validation: {questions: null, seed: 42}
    success: {benchmark: legalbench_rag, measure: ndcg@10, min_gain: 0.02, max_domain_drop: 0.02}
    needs_gpu: true

colbert:
  cpu:
    model:
      name: sentence-transformers/all-mpnet-base-v2
      revision: e8c3b32edf5434bc2275fc9bab85f82640a19130
      licence: apache-2.0
    data:
      sources: [contract_questions, acord]
      protected: [legalbench_rag, claudette]
      held_out_questions: {}
    chunk: {tokens: 256, overlap: 64, context_characters: {}, clauses: [contract_questions]}
    mine: {negatives: 5, min_grade: {acord: 1}}
    retrieve: {depth: null}
    baselines:
      minilm:
        name: sentence-transformers/all-MiniLM-L6-v2
        revision: 1110a243fdf4706b3f48f1d95db1a4f5529b4d41
        licence: apache-2.0
        query_prompt: ""
        reranker: {name: cross-encoder/ms-marco-MiniLM-L6-v2, revision: 233902d25c440f23af6f7d6e94d2946bac0bee0a}
    encoder: {query_length: 64, document_length: 300, int8_on_cpu: false}
    train:
      loss: {name: ranked, temperature: 0.025}
      group: {positives: 7, negatives: 1}
      runs: {contract_questions: {positives: 22, negatives: 3}}
      examples_per_epoch: {acord: 160}
      epochs: 1
      batch_size: 2
      accumulation: 1
      learning_rate: 6.0e-4
      low_rank: 32
      warmup: 0.08
      weight_decay: 0.01
      max_grad_norm: 1.0
      dropout: false
      freeze_word_embeddings: true
      seed: 42
    validation: {questions: null, seed: 42}
    success: {benchmark: acord, measure: ndcg@10, min_gain: 0.02, max_domain_drop: 0.02}
    needs_gpu: false

  # kmad00/legal-colbert-v1, without its leaks.
  gte:
    model: {name: lightonai/GTE-ModernColBERT-v1, revision: null, licence: apache-2.0}
    data:
      sources: [cuad, acord, mleb]
      protected: [legalbench_rag, contract_questions, claudette]
      held_out_questions: {acord: 8}
    chunk: {tokens: 256, overlap: 64, context_characters: {cuad: 512}}
    mine: {negatives: 1, min_grade: {acord: 3}}
    retrieve: {depth: null}
    baselines:
      minilm:
        name: sentence-transformers/all-MiniLM-L6-v2
        revision: 1110a243fdf4706b3f48f1d95db1a4f5529b4d41
        licence: apache-2.0
        query_prompt: ""
      bge_large:
        name: BAAI/bge-large-en-v1.5
        revision: null
        licence: mit
        query_prompt: "Represent this sentence for searching relevant passages: "
    encoder: {query_length: 48, document_length: 300, int8_on_cpu: false}
    train:
      loss: {name: contrastive, temperature: 0.05}
      group: {positives: 1, negatives: 1}
      examples_per_epoch: {}
      epochs: 10
      batch_size: 16
      accumulation: 1
      learning_rate: 3.0e-6
      warmup: 0.0
      weight_decay: 0.0
      max_grad_norm: 1.0
      dropout: true
      freeze_word_embeddings: false
      seed: 42
    validation: {questions: null, seed: 42}
    success: {benchmark: acord, measure: ndcg@10, min_gain: 0.02, max_domain_drop: 0.02}
    needs_gpu: true

# The ColBERT model that search runs.
colbert_small:
  cpu:
    model:
      name: sentence-transformers/all-MiniLM-L12-v2
      revision: a50ef00143b4d5391434df20ae11632588ac25be
      licence: apache-2.0
    data: {sources: [contract_questions], protected: [legalbench_rag, claudette], held_out_questions: {}}
    chunk: {tokens: 256, overlap: 64, context_characters: {}, clauses: [contract_questions]}
    mine: {negatives: 1, min_grade: {}}
    retrieve: {depth: null}
    baselines: {}
    encoder: {query_length: 64, document_length: 300, int8_on_cpu: true}
    train:
      loss:
        name: distilled
        temperature: 0.025
        weights: {labels: 0.15, matches: 0.1, vectors: 20.0}
        borrowed_questions: 40
      group: {positives: 1, negatives: 1}
      runs: {contract_questions: {positives: 22, negatives: 8}}
      examples_per_epoch: {}
      epochs: 2
      batch_size: 2
      accumulation: 1
      learning_rate: 3.0e-4
      warmup: 0.05
      weight_decay: 0.01
      max_grad_norm: 1.0
      dropout: false
      freeze_word_embeddings: true
      seed: 42
    validation: {questions: null, seed: 42}
    success: {benchmark: contract_questions, measure: hit@1, min_gain: 0.02, max_domain_drop: 0.1}
    needs_gpu: false

# The system that search runs: late interaction for any question, and experts for the trained clause types.
full:
  data: {sources: [legalbench_rag, contract_questions], protected: [claudette], held_out_questions: {}}
  absence: {source: cuad}
  general_sources: [contract_questions]
  encoder: models/colbert_small/tuned
  vectors: {dimensions: 224, epochs: 4, learning_rate: 3.0e-3, temperature: 0.07, seed: 42}
  fit:
    first_stage:
      experts: {min_documents: 4, inverse_penalty: 15.0, negatives: 8000, terms: 2500}
      router: {inverse_penalty: 40.0, term_weight: 2.0}
      ranker: {questions: 2000, trees: 200, leaves: 31, min_leaf: 100, learning_rate: 0.08, without: []}
      folds: 3
      seed: 42
    general: {max_certainty: 0.97, depth: 14, typed_questions: 900}
  success:
    benchmark: contract_questions
    measure: hit@1
    min_gain: 0.02
    max_domain_drop: 0.1
    max_loss_to_shipped: 0.02

sources:
  legalbench_rag:
    reader: legalbench_rag
    archive:
      file: LegalBench-RAG.zip
      url: https://www.dropbox.com/scl/fo/r7xfa5i3hdsbxex1w6amw/AID389Olvtm-ZLTKAPrw6k4?rlkey=5n8zrbk4c08lbit3iiexofmwg&dl=1
      sha256: 27431be37db9b1db23f8ab790a42d076adb1f72d7f9e7562e36a10573405f88d
    credit: >-
      LegalBench-RAG, by Pipitone and Houir Alami (arXiv 2408.10343). It is built from ContractNLI, CUAD
      and MAUD (each CC BY 4.0) and PrivacyQA, whose annotators made the labels.
  cuad:
    reader: cuad
    archive:
      file: CUAD_v1.zip
      url: https://zenodo.org/records/4595826/files/CUAD_v1.zip?download=1
      sha256: 88b694d99007d39777fa44cd72daf8297773d285dc3eab0091ba32078888d18e
    credit: CUAD v1, by The Atticus Project (CC BY 4.0).
  acord:
    reader: beir
    archive:
      file: ACORD.zip
      url: https://raw.githubusercontent.com/TheAtticusProject/acord/942b33a7c6fed7ead362c7c296401086f8bc0321/ACORD%20Dataset%20%26%20ReadMe.zip
      sha256: c9e851456a14aed161033b856e9f40f3cc9f46cf7282c2007b143420e93a65c3
    judged_only: true
    credit: ACORD, by The Atticus Project (CC BY 4.0, arXiv 2501.06582).
  contract_questions:
    reader: contract_questions
    listing:
      folder: labels/contract_questions
      questions: {train: [train.jsonl, train_whole.jsonl], validation: [validation.jsonl], test: [test.jsonl]}
      file: Contracts.zip
    credit: >-
      Model-written and model-labelled questions. Most of the contracts are SEC filings from LexPredict's
      ContraxSuite samples (CC BY-SA 4.0), or are LegalBench-RAG's; the terms of service and privacy policies
      are from CLAUDETTE, Automattic, 37signals and Bonterms.
  claudette:
    reader: contract_questions
    listing: {folder: labels/contract_questions, questions: {test: [terms.jsonl]}, file: Contracts.zip}
    credit: >-
      CLAUDETTE's terms of service, with the spans that its legal annotators tagged (CC BY 4.0), and nine
      model-written questions. Used for testing only.
  mleb:
    reader: mleb
    hub: {name: isaacus/contractual-clause-retrieval, revision: 48ed7bcb1f50896a0f71461a04b2df0ca84329d9}
    credit: MLEB Contractual Clause Retrieval, by Isaacus. Used for testing only.

benchmarks:
  # Each is measured into metrics/<name>/. A system is tested only if it reads the source.
  legalbench_rag:
    source: legalbench_rag
    systems: [reranker, full, shipped]
    windows:
      tokenizer: {name: sentence-transformers/all-MiniLM-L6-v2, revision: 1110a243fdf4706b3f48f1d95db1a4f5529b4d41}
      tokens: 384
      overlap: 96
    depth: 32
    measures: [ndcg@10, mrr@10, hit@5, char_recall@5]
  legalbench_rag_mini:
    source: legalbench_rag
    mini_questions_per_domain: 194
    systems: [full]
    windows: null
    depth: 64
    measures:
      [char_precision@1, char_precision@2, char_precision@4, char_precision@8, char_precision@16, char_precision@32,
       char_precision@64, char_recall@1, char_recall@2, char_recall@4, char_recall@8, char_recall@16, char_recall@32,
       char_recall@64]
  contract_questions:
    source: contract_questions
    systems: [colbert, colbert_small, full, shipped]
    windows: null
    depth: null
    measures: [hit@1, hit@3, mrr@10, char_recall@2000chars, presence_auroc, present_called_absent, absent_called_absent]
  claudette:
    source: claudette
    systems: [colbert, colbert_small, full, shipped]
    windows: null
    depth: null
    measures: [hit@1, hit@3, mrr@10, char_recall@2000chars, present_called_absent]
  acord:
    source: acord
    systems: [colbert]
    windows: null
    depth: null
    measures: [ndcg@5, ndcg@10, 3star_precision@5, 4star_precision@5, 5star_precision@5, corpus_ndcg@10]
  mleb:
    source: mleb
    systems: [colbert]
    windows: null
    depth: null
    measures: [ndcg@10, recall@1, recall@10, hit@1]

split: {seed: 42, train: 0.8, validation: 0.1, duplicate_overlap: 0.8}

intervals: {confidence: 0.95, resamples: 2000, seed: 42}
