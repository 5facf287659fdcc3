"""A project's test figures as tables."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tabulate import tabulate

from clauserank.core.errors import ClauseRankError
from clauserank.core.files import read_json
from clauserank.core.settings import Params
from clauserank.pipeline.verdict import describe


def describe_results(project: Path) -> Iterator[str]:
    """A Markdown table for each measured benchmark, then each family's verdict."""
    params, metrics = Params(project / "params.yaml"), project / "metrics"
    if not metrics.is_dir():
        raise ClauseRankError(f"{metrics} does not exist; run `dvc repro` first")
    for benchmark in params.get("benchmarks", dict[str, Any]):
        files = {file.stem: read_json(file) for file in sorted((metrics / benchmark).glob("*.json"))}
        table = [{"system": system, **figures["test"]["all"]} for system, figures in files.items() if "test" in figures]
        if table:
            table.sort(key=lambda row: row.get("ndcg@10", 0))
            yield f"{benchmark}, test set\n\n{tabulate(table, headers='keys', tablefmt='github', floatfmt='.4f')}\n"
    for family in [*params.get("recipe", dict[str, str]), "full"]:
        if (file := metrics / family / "verdict.json").is_file():
            yield f"{family}: {describe(read_json(file))}"
