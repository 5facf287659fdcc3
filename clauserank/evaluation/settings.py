"""The `benchmarks` and `intervals` sections of params.yaml."""

from typing import Annotated

from pydantic import AfterValidator, Field, NonNegativeInt, PositiveInt

from clauserank.core.settings import Name, Settings
from clauserank.data.passages import WindowSettings
from clauserank.encoders.pretrained import Pretrained
from clauserank.evaluation.measures import parse_measure
from clauserank.evaluation.presence import PRESENCE_MEASURES


def _checked(name: str) -> str:
    if name not in PRESENCE_MEASURES:
        parse_measure(name)
    return name


Measure = Annotated[str, AfterValidator(_checked)]


class Windows(WindowSettings):
    tokenizer: Pretrained


class Benchmark(Settings):
    source: Name
    # Model families, `full` and `shipped`.
    systems: list[Name]
    # Without windows, the passages are the clauses that search returns.
    windows: Windows | None
    depth: PositiveInt | None
    measures: Annotated[list[Measure], Field(min_length=1)]
    mini_questions_per_domain: PositiveInt | None = None

    @property
    def measures_presence(self) -> bool:
        """Only then does it ask the questions that have no answer."""
        return any(name in PRESENCE_MEASURES for name in self.measures)


class IntervalSettings(Settings):
    confidence: Annotated[float, Field(gt=0, lt=1)]
    resamples: Annotated[int, Field(ge=100)]
    seed: NonNegativeInt
