"""Reading params.yaml into checked settings."""

from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError
from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError, YAMLError

from clauserank.core.errors import ClauseRankError, raise_faults

T = TypeVar("T")

# Names become file names and parts of ids.
Name = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*$")]
Share = Annotated[float, Field(ge=0, le=1)]


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True, allow_inf_nan=False)


def read_yaml(path: Path) -> Any:
    """Read YAML 1.2 as DVC does; under 1.1, `2e-5` would be a string."""
    try:
        return YAML(typ="safe").load(path.read_bytes())
    except MarkedYAMLError as error:
        raise ClauseRankError(f"{path}, line {error.problem_mark.line + 1}: {error.problem}") from error
    except (OSError, YAMLError) as error:
        raise ClauseRankError(f"cannot read {path}: {error}") from error


def parse(kind: type[T], value: Any, file: str, key: str = "") -> T:
    try:
        return TypeAdapter(kind).validate_python(value)
    except ValidationError as error:
        raise_faults(file, [_describe(fault, key) for fault in error.errors()])
        raise


def _describe(fault: Any, key: str) -> str:
    name = ".".join(str(part) for part in [key, *fault["loc"]] if part != "")
    if fault["type"] == "extra_forbidden":
        return f"{name}: unknown key"
    if fault["type"] == "missing":
        return f"{name}: missing"
    if fault["type"] == "value_error":
        return f"{name}: {fault['ctx']['error']}"
    return f"{name}: {fault['msg']}, not {fault['input']!r:.80}"


class Params:
    """A project's params.yaml. Each stage reads the sections that it depends on."""

    def __init__(self, path: Path = Path("params.yaml")) -> None:
        self.file = str(path)
        self.values = parse(dict[str, Any], read_yaml(path), self.file)

    def get(self, key: str, kind: type[T]) -> T:
        value: Any = self.values
        for part in key.split("."):
            if not isinstance(value, dict) or part not in value:
                raise ClauseRankError(f"{self.file}: {key} is missing")
            value = value[part]
        return parse(kind, value, self.file, key)

    def recipe(self, family: str, section: str, kind: type[T]) -> T:
        """A section of the family's selected recipe."""
        return self.get(f"{family}.{self.get(f'recipe.{family}', str)}.{section}", kind)
