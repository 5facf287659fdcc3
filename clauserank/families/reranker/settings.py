"""The cross-encoder's own parameters."""

from typing import Annotated, Literal

from pydantic import Field

from clauserank.core.settings import Settings


class Encoder(Settings):
    max_length: Annotated[int, Field(ge=32)]
    int8_on_cpu: bool


class Loss(Settings):
    name: Literal["bce", "listwise"]

    @property
    def needs_groups(self) -> bool:
        return self.name == "listwise"
