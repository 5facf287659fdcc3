"""Everything that `full` learns, and its stored form: arrays, trees as text and a small JSON file."""

from dataclasses import dataclass
from pathlib import Path

import safetensors.numpy

from clauserank.core.errors import ClauseRankError
from clauserank.core.files import read_json, write_json
from clauserank.core.stored import rebuilt, taken_apart
from clauserank.ranking.finder import Finder
from clauserank.ranking.first_stage import FirstStage
from clauserank.ranking.linear import Linear
from clauserank.ranking.migrations import from_version_1
from clauserank.ranking.rescoring import Blend

FORMAT_VERSION = 2
ARRAYS_FILE, VALUES_FILE = "full.safetensors", "full.json"


@dataclass(frozen=True)
class Model:
    first_stage: FirstStage
    blend: Blend
    finder: Finder
    presence: Linear

    def save(self, folder: Path) -> None:
        arrays, values = taken_apart(self)
        write_json(folder / VALUES_FILE, {"format_version": FORMAT_VERSION} | values)
        safetensors.numpy.save_file(arrays, folder / ARRAYS_FILE)

    @classmethod
    def load(cls, folder: Path) -> "Model":
        try:
            fields = read_json(folder / VALUES_FILE)
            if (version := fields["format_version"]) not in (1, FORMAT_VERSION):
                raise ClauseRankError(f"{folder} has format version {version}; upgrade clauserank")
            fields |= safetensors.numpy.load_file(folder / ARRAYS_FILE)
            return rebuilt(cls, from_version_1(fields) if version == 1 else fields)
        except (OSError, ValueError, KeyError, safetensors.SafetensorError) as error:
            raise ClauseRankError(f"{folder} does not hold a whole `full` model: {error}") from error
