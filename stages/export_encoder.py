"""Make the encoder of `full` from a tuned ColBERT model, with its static vectors; or take that of a `full` model."""

import shutil
from itertools import chain
from pathlib import Path

from clauserank.core.errors import ClauseRankError
from clauserank.core.files import read_json, write_json
from clauserank.data.clause_types import ClauseTypes
from clauserank.data.subsets import of_sources
from clauserank.data.tables import LabelledSet
from clauserank.encoders.pretrained import copy_origin
from clauserank.encoders.static import save_vectors
from clauserank.encoders.text_encoder import MODEL_FILE, POINTER_FILE, TextEncoder, locate_encoder
from clauserank.evaluation.passages import cut_and_judge
from clauserank.ranking.fit.labelled import read_questions
from clauserank.ranking.fit.settings import VectorSettings
from stages.common import DATA, MODELS, Params, stage


def _take(model: Path, target: Path) -> None:
    folder, weights = locate_encoder(model)
    if not weights.is_file():
        raise ClauseRankError(f"params.yaml: full.encoder is {model}, which is no tuned ColBERT or `full` model")
    if folder.parent == model:
        shutil.copytree(folder, target, copy_function=shutil.copyfile, dirs_exist_ok=True)
    else:
        write_json(target / "origin.json", read_json(model / POINTER_FILE))
        shutil.copyfile(folder / "tokenizer.json", target / "tokenizer.json")
        shutil.copyfile(weights, target / MODEL_FILE)
    copy_origin(model, target)


def _make(params: Params, source: Path, target: Path) -> None:
    # Not at the top: taking an encoder needs no PyTorch.
    from clauserank.families.colbert.export import export_for_search
    from clauserank.training.static import train_vectors

    general, folder = params.get("full.general_sources", list[str]), DATA / "full" / "split"
    # One encoder serves the mini benchmarks too.
    kept_out = list(chain(*read_json(folder / "kept_out.json").values()))
    splits = (LabelledSet.read(folder / name).without(kept_out) for name in ("train", "validation"))
    training, held_out = (of_sources(split, general) if general else split for split in splits)
    export_for_search(source, cut_and_judge(held_out, None), target)
    questions, settings = read_questions(training, ClauseTypes(), general), params.get("full.vectors", VectorSettings)
    save_vectors(train_vectors(questions, TextEncoder(target), settings), target)
    copy_origin(source.parent / "base", target)


@stage
def main(params: Params) -> None:
    source, target = Path(params.get("full.encoder", str)), MODELS / "full" / "encoder"
    if (source / "modules.json").is_file():
        _make(params, source, target)
    else:
        _take(source, target)
