"""Everything that `full` learns, and its stored form: arrays, trees as text and a small JSON file."""

import dataclasses
import typing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy

from clauserank.core.errors import ClauseRankError
from clauserank.core.files import read_json, write_json
from clauserank.full.search.blend import Blend
from clauserank.full.search.first_stage import FirstStage
from clauserank.full.search.library import Finder
from clauserank.full.search.linear import Logistic

FORMAT_VERSION = 1
ARRAYS_FILE, VALUES_FILE = "full.safetensors", "full.json"


@dataclass(frozen=True)
class Model:
    first_stage: FirstStage
    blend: Blend
    finder: Finder
    presence: Logistic

    def save(self, folder: Path) -> None:
        fields = _flattened(self)
        arrays = {name: np.array(value, order="C") for name, value in fields.items() if isinstance(value, np.ndarray)}
        values = {name: value for name, value in fields.items() if name not in arrays}
        write_json(folder / VALUES_FILE, {"format_version": FORMAT_VERSION} | values)
        safetensors.numpy.save_file(arrays, folder / ARRAYS_FILE)

    @classmethod
    def load(cls, folder: Path) -> "Model":
        try:
            fields = read_json(folder / VALUES_FILE)
            if fields["format_version"] != FORMAT_VERSION:
                raise ClauseRankError(f"{folder} has format version {fields['format_version']}; upgrade clauserank")
            return _rebuilt(cls, fields | safetensors.numpy.load_file(folder / ARRAYS_FILE))
        except (OSError, ValueError, KeyError, safetensors.SafetensorError) as error:
            raise ClauseRankError(f"{folder} does not hold a whole `full` model: {error}") from error


def _flattened(value: Any, name: str = "") -> dict[str, Any]:
    if not dataclasses.is_dataclass(value):
        return {name.lstrip("."): value}
    parts = (_flattened(getattr(value, field.name), f"{name}.{field.name}") for field in dataclasses.fields(value))
    return {key: leaf for part in parts for key, leaf in part.items()}


def _rebuilt(kind: Any, fields: dict[str, Any], name: str = "") -> Any:
    if not dataclasses.is_dataclass(kind):
        return fields[name.lstrip(".")]
    parts = {field: _rebuilt(own, fields, f"{name}.{field}") for field, own in typing.get_type_hints(kind).items()}
    return typing.cast(Any, kind)(**parts)
