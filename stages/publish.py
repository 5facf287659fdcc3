"""Apply the success rule, and on a pass write the release folder. Nothing is uploaded."""

from pathlib import Path
from typing import Any

import pandas as pd

from clauserank.core.files import read_json
from clauserank.core.settings import Params
from clauserank.pipeline.release import Release, write_release
from clauserank.pipeline.verdict import SuccessRule
from stages.common import DATA, METRICS, MODELS, run
from stages.releasing import judge_release

# The sections of a recipe that its card shows; `model` may hold a local path.
SHOWN = ("data", "chunk", "mine", "retrieve", "encoder", "train", "validation")


def main(family: str) -> None:
    params, models = Params(), MODELS / family
    rule, sources = params.recipe(family, "success", SuccessRule), params.recipe(family, "data.sources", list[str])
    verdict, facts = judge_release(params, [family], DATA / family / "tests", rule, sources)
    write_release(
        Release(models / "release", f"publish@{family}", "family", verdict, {".": models / "tuned"}, [models / "base"]),
        family=family,
        usage=Path("clauserank/families", family, "usage.md").read_text(encoding="utf-8").strip(),
        recipe={section: params.recipe(family, section, dict[str, Any]) for section in SHOWN},
        record=read_json(models / "tuned" / "training.json"),
        curve=pd.read_csv(METRICS / family / "curve.csv"),
        **facts,
    )


if __name__ == "__main__":
    run(main)
