"""What the stages of `full` read."""

from dataclasses import replace
from pathlib import Path

import pandas as pd
from threadpoolctl import threadpool_limits

from clauserank.core.settings import Params, parse, read_yaml
from clauserank.core.tables import QUESTIONS, Collection, LabelledSet
from clauserank.full.fitting.cases import Wordings
from clauserank.full.search.encoder import TextEncoder
from clauserank.full.search.parts import load_parts
from clauserank.full.settings import DataSettings, FitSettings
from stages.common import DATA, MODELS


def benchmark_collection(data: DataSettings, split: str) -> Collection:
    """A split's published windows, with the benchmark's questions."""
    found = Collection.read(DATA / data.family, split)
    questions = found.questions[found.questions["source"] == data.benchmark]
    return replace(found, labelled=replace(found.labelled, questions=questions))


class Inputs:
    def __init__(self) -> None:
        # BLAS rounds differently for each number of threads, and the trees would grow that into another model.
        threadpool_limits(1, "blas")
        self.params = Params()
        self.data = self.params.get("full.data", DataSettings)
        self.settings = self.params.get("full.fit", FitSettings)
        self.encoder = TextEncoder(MODELS / "full" / "encoder")
        self.parts = load_parts(self.encoder, self.settings.blend.parts)

    @property
    def measures(self) -> list[str]:
        return self.params.get(f"benchmarks.{self.data.benchmark}.measures", list[str])

    def labelled(self, split: str) -> LabelledSet:
        """A split, with its labels of absence."""
        found = LabelledSet.read(DATA / self.data.family / "split" / split)
        absent = QUESTIONS.read(DATA / "full" / "absent" / f"{split}.parquet")
        return replace(found, questions=pd.concat([found.questions, absent], ignore_index=True))

    def collection(self, split: str) -> Collection:
        return benchmark_collection(self.data, split)

    def wordings(self, split: str) -> Wordings:
        file = Path("wordings") / f"{split}.yaml"
        return parse(dict[str, list[str]], read_yaml(file) or {}, str(file))
