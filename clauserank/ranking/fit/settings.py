"""The `full` section of params.yaml."""

from typing import Annotated

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt

from clauserank.core.settings import Name, Settings, Share

AtLeastTwo = Annotated[int, Field(ge=2)]


class AbsenceSettings(Settings):
    source: Name | None


class ExpertSettings(Settings):
    min_documents: AtLeastTwo
    inverse_penalty: PositiveFloat
    negatives: AtLeastTwo
    terms: PositiveInt


class RouterSettings(Settings):
    inverse_penalty: PositiveFloat
    term_weight: PositiveFloat


class RankerSettings(Settings):
    questions: PositiveInt
    trees: PositiveInt
    leaves: AtLeastTwo
    min_leaf: PositiveInt
    learning_rate: PositiveFloat
    without: list[str]


class FirstStageSettings(Settings):
    experts: ExpertSettings
    router: RouterSettings
    ranker: RankerSettings
    folds: AtLeastTwo
    seed: NonNegativeInt


class GeneralSettings(Settings):
    max_certainty: Share
    depth: AtLeastTwo
    typed_questions: PositiveInt


class FitSettings(Settings):
    first_stage: FirstStageSettings
    general: GeneralSettings


class VectorSettings(Settings):
    dimensions: PositiveInt
    epochs: NonNegativeInt
    learning_rate: PositiveFloat
    temperature: PositiveFloat
    seed: NonNegativeInt
