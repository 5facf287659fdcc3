"""A ColBERT model in the form that search runs."""

from pathlib import Path

import numpy as np
from sentence_transformers.base.modules import Dense
from sentence_transformers.multi_vector_encoder.modules import MultiVectorMask
from sklearn.linear_model import LogisticRegression

from clauserank.core.files import figure, write_json
from clauserank.data.tables import Collection
from clauserank.encoders.late_interaction import late_interaction
from clauserank.encoders.text_encoder import MODEL_FILE, SCORING_FILE, Scoring, TextEncoder
from clauserank.families.colbert.scoring import load
from clauserank.families.colbert.settings import Encoder
from clauserank.training.int8 import export
from clauserank.training.scoring import plain_tokenizer

# The calibration looks at each question's best clauses, as search sees no others.
_BEST = 16


def export_for_search(tuned: Path, validation: Collection, folder: Path) -> None:
    """In int8, calibrated on the questions that are asked of one contract. If there are none, nothing is written."""
    asked = validation.questions.loc[validation.questions["document_id"] != "", ["question_id", "document_id"]]
    if asked.empty:
        return
    model = load(tuned, Encoder(query_length=32, document_length=32, int8_on_cpu=True))
    folder.mkdir(parents=True, exist_ok=True)
    head = [
        part for module in model if isinstance(module, Dense) for part in (module.linear, module.activation_function)
    ]
    export(model, folder / MODEL_FILE, head, is_small=True)
    (tokenizer := plain_tokenizer(model)).save(str(folder / "tokenizer.json"), pretty=False)
    skiplist = next(module for module in model if isinstance(module, MultiVectorMask)).skiplist_words
    skipped = sorted({tokenizer.token_to_id(word) for word in skiplist} - {None})
    scoring = Scoring(model.prompts["query"] or "", model.prompts["document"] or "", skipped)
    write_json(folder / SCORING_FILE, scoring._asdict())

    pairs = asked.merge(validation.passages)
    pairs["maxsim"] = late_interaction(TextEncoder(folder, texts_remembered=0), validation.texts(pairs))["maxsim"]
    best = pairs.sort_values("maxsim", ascending=False, kind="stable").groupby("question_id").head(_BEST)
    is_evidence = best.merge(validation.judgements, how="left")["grade"] > 0
    if is_evidence.nunique() == 2:
        fitted = LogisticRegression(C=1e3, solver="newton-cholesky").fit(np.array(best[["maxsim"]]), is_evidence)
        scoring = scoring._replace(scale=figure(fitted.coef_[0, 0]), offset=figure(fitted.intercept_[0]))
    write_json(folder / SCORING_FILE, scoring._asdict())
