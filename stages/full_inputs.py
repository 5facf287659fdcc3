"""What the stages of `full` read."""

from dataclasses import replace
from pathlib import Path

import pandas as pd

from clauserank.core.settings import Params, parse, read_yaml
from clauserank.core.tables import QUESTIONS, Collection, LabelledSet
from clauserank.full.fitting.cases import Wordings
from clauserank.full.search.encoder import TextEncoder
from clauserank.full.search.parts import ENCODER, Part, load_parts
from clauserank.full.settings import DataSettings, FitSettings
from stages.common import DATA, MODELS

PARTS = MODELS / "full" / "parts"
RESULTS_FOLDER = DATA / "full" / "results"


class Inputs:
    def __init__(self) -> None:
        self.params = Params()
        self.data = self.params.get("full.data", DataSettings)
        self.settings = self.params.get("full.fit", FitSettings)
        self.encoder = TextEncoder(PARTS / ENCODER)
        self.parts: dict[str, Part] = load_parts(PARTS, self.encoder, self.settings.blend.parts)

    def labelled(self, split: str) -> LabelledSet:
        """A split, with its labels of absence."""
        found = LabelledSet.read(DATA / self.data.family / "split" / split)
        absent = QUESTIONS.read(DATA / "full" / "absent" / f"{split}.parquet")
        return replace(found, questions=pd.concat([found.questions, absent], ignore_index=True))

    def collection(self, split: str) -> Collection:
        """A split's published windows, with the benchmark's questions."""
        found = Collection.read(DATA / self.data.family, split)
        questions = found.questions[found.questions["source"] == self.data.benchmark]
        return replace(found, labelled=replace(found.labelled, questions=questions))

    def wordings(self, split: str) -> Wordings:
        file = Path("wordings") / f"{split}.yaml"
        return parse(dict[str, list[str]], read_yaml(file) or {}, str(file))
