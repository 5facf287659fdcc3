"""ColBERT's own parameters."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field, PositiveFloat

from clauserank.core.settings import Settings


class Encoder(Settings):
    query_length: Annotated[int, Field(ge=8)]
    document_length: Annotated[int, Field(ge=16)]
    int8_on_cpu: bool


class Loss(Settings):
    name: Literal["contrastive", "graded", "ranked"]
    temperature: PositiveFloat
    needs_groups: ClassVar[bool] = True
