"""Where labelled data comes from, and which of it a recipe uses."""

from pathlib import Path, PurePosixPath
from typing import Annotated, Literal, Self

from pydantic import Field, PositiveInt, field_validator, model_validator

from clauserank.core.settings import Name, Settings

ArchiveName = Annotated[str, Field(pattern=r"^[^/\\]+\.zip$")]


class Archive(Settings):
    file: ArchiveName
    url: str
    sha256: Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]


class HubDataset(Settings):
    name: str
    revision: str


class Listing(Settings):
    """Questions in the project, on contracts that its `documents.csv` pins one by one."""

    folder: Annotated[str, Field(pattern=r"^labels/[\w-]+$")]
    questions: dict[Literal["train", "validation", "test"], list[str]]
    # The archive that holds the contracts in a mirror.
    file: ArchiveName


class Source(Settings):
    reader: Name
    credit: str
    archive: Archive | None = None
    hub: HubDataset | None = None
    folder: str | None = None
    listing: Listing | None = None
    judged_only: bool = False

    @field_validator("folder")
    @classmethod
    def _is_watched(cls, folder: str | None) -> str | None:
        if folder is not None:
            parts = PurePosixPath(folder).parts
            if parts[:1] != ("inputs",) or ".." in parts:
                raise ValueError(f"{folder!r} must lie under inputs/, where DVC sees it change")
        return folder

    @model_validator(mode="after")
    def _has_one_origin(self) -> Self:
        if [self.archive, self.hub, self.folder, self.listing].count(None) != 3:
            raise ValueError("give exactly one of archive, hub, folder and listing")
        return self

    def raw_path(self, raw: Path, name: str) -> Path:
        """Where the fetch stage leaves this source."""
        return raw / (f"{name}.zip" if self.archive else name)


class DataSettings(Settings):
    sources: Annotated[list[Name], Field(min_length=1)]
    protected: list[Name]
    held_out_questions: dict[Name, PositiveInt]

    @property
    def fetched(self) -> list[str]:
        return list(dict.fromkeys(self.sources + self.protected))
