"""Everything that `full` learns, and its stored form: arrays, trees as text and a small JSON file."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import filterfalse
from pathlib import Path

import safetensors.numpy
from scipy.special import expit

from clauserank.core.errors import ClauseRankError
from clauserank.core.files import read_json, write_json
from clauserank.core.stored import rebuilt, taken_apart
from clauserank.encoders.text_encoder import TextEncoder
from clauserank.ranking.finder import Finder
from clauserank.ranking.first_stage import FirstStage
from clauserank.ranking.general import General
from clauserank.ranking.linear import Linear
from clauserank.ranking.migrations import migrated
from clauserank.ranking.rescoring import Blend
from clauserank.ranking.scored import Scored

FORMAT_VERSION = 3
ARRAYS_FILE, VALUES_FILE = "full.safetensors", "full.json"


@dataclass(frozen=True)
class Model:
    first_stage: FirstStage
    blend: Blend
    finder: Finder
    presence: Linear
    general: General

    def rescore(self, items: Sequence[Scored], encoder: TextEncoder) -> list[Scored]:
        """The first stage's candidates in their final order, each with the contract's presence."""
        unsettled = [scored for scored in items if not scored.is_looked_up]
        general = iter(self.general(list(filter(self.general.is_needed, unsettled)), encoder))
        rest = iter(self.blend(list(filterfalse(self.general.is_needed, unsettled)), encoder))

        def final(scored: Scored) -> Scored:
            if self.general.is_needed(scored):
                return next(general)
            return next(rest)._replace(presence=float(expit(self.presence(scored.presence_features))))

        return [scored if scored.is_looked_up else final(scored) for scored in items]

    def save(self, folder: Path) -> None:
        arrays, values = taken_apart(self)
        write_json(folder / VALUES_FILE, {"format_version": FORMAT_VERSION} | values)
        safetensors.numpy.save_file(arrays, folder / ARRAYS_FILE)

    @classmethod
    def load(cls, folder: Path) -> "Model":
        try:
            fields = read_json(folder / VALUES_FILE)
            if (version := fields["format_version"]) not in range(1, FORMAT_VERSION + 1):
                raise ClauseRankError(f"{folder} has format version {version}; upgrade clauserank")
            fields |= safetensors.numpy.load_file(folder / ARRAYS_FILE)
            return rebuilt(cls, migrated(fields, version))
        except (OSError, ValueError, KeyError, safetensors.SafetensorError) as error:
            raise ClauseRankError(f"{folder} does not hold a whole `full` model: {error}") from error
