"""The `baselines` section of a recipe: a model for each system name."""

from clauserank.base_models import BaseModel
from clauserank.core.settings import Name


class Baseline(BaseModel):
    query_prompt: str


Baselines = dict[Name, Baseline]
