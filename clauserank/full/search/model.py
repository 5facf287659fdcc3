"""Everything that `full` learns, and its stored form: arrays, trees as text and a small JSON file."""

from dataclasses import dataclass
from pathlib import Path

import safetensors.numpy

from clauserank.core.errors import ClauseRankError
from clauserank.core.files import read_json, write_json
from clauserank.full.search.blend import Blend
from clauserank.full.search.finder import Finder
from clauserank.full.search.first_stage import FirstStage
from clauserank.full.search.linear import Logistic
from clauserank.full.search.stored import rebuilt, taken_apart

FORMAT_VERSION = 1
ARRAYS_FILE, VALUES_FILE = "full.safetensors", "full.json"


@dataclass(frozen=True)
class Model:
    first_stage: FirstStage
    blend: Blend
    finder: Finder
    presence: Logistic

    def save(self, folder: Path) -> None:
        arrays, values = taken_apart(self)
        write_json(folder / VALUES_FILE, {"format_version": FORMAT_VERSION} | values)
        safetensors.numpy.save_file(arrays, folder / ARRAYS_FILE)

    @classmethod
    def load(cls, folder: Path) -> "Model":
        try:
            fields = read_json(folder / VALUES_FILE)
            if fields["format_version"] != FORMAT_VERSION:
                raise ClauseRankError(f"{folder} has format version {fields['format_version']}; upgrade clauserank")
            return rebuilt(cls, fields | safetensors.numpy.load_file(folder / ARRAYS_FILE))
        except (OSError, ValueError, KeyError, safetensors.SafetensorError) as error:
            raise ClauseRankError(f"{folder} does not hold a whole `full` model: {error}") from error
