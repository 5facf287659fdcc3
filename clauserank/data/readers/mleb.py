"""An MLEB data set: the Hub configs `corpus`, `queries` and `default`, all for testing."""

import tempfile

import datasets

from clauserank.core.errors import ClauseRankError
from clauserank.data.bundle import Bundle
from clauserank.data.judged import Record, add_judged
from clauserank.data.reading import Reading


def read(bundle: Bundle, reading: Reading) -> None:
    columns, records = ("query-id", "corpus-id", "score"), _records(bundle, "default", "test")
    judgements = [(location, "test", *(str(row.get(key, "")).strip() for key in columns)) for location, row in records]
    add_judged(reading, _records(bundle, "corpus", "corpus"), _records(bundle, "queries", "queries"), judgements)


def _records(bundle: Bundle, config: str, split: str) -> list[Record]:
    # A cache of its own, so that no copy of the text, and no stale table, outlives the stage.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as cache:
        try:
            table = datasets.load_dataset(str(bundle.path.resolve()), config, split=split, cache_dir=cache)
        except (OSError, ValueError, datasets.exceptions.DatasetsError) as error:
            raise ClauseRankError(f"{bundle.path}: cannot load config {config}, split {split}: {error}") from error
        return [(f"config {config}, row {number}", row) for number, row in enumerate(table, 1)]
