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
    if not (metrics / "sources").is_dir():
        raise ClauseRankError(f"{metrics} holds no run of this version; run `dvc repro` first")
    paths = {name: metrics / name / "verdict.json" for name in [*params.get("recipe", dict[str, str]), "full"]}
    verdicts = {name: read_json(path) for name, path in paths.items() if path.is_file()}
    for benchmark in params.get("benchmarks", dict[str, Any]):
        files = {file.stem: read_json(file) for file in sorted((metrics / benchmark).glob("*.json"))}
        means = {system: figures["test"]["all"] for system, figures in files.items() if "test" in figures}
        # Releasing one system measures it again, and leaves the table of all systems as it was.
        if any(_differs(verdict, means) for verdict in verdicts.values() if verdict["benchmark"] == benchmark):
            yield f"The table of {benchmark} is missing or out of date; `dvc repro evaluate` makes it.\n"
        elif table := [{"system": system, **figures} for system, figures in means.items()]:
            table.sort(key=lambda row: row.get("ndcg@10", 0))
            yield f"{benchmark}, test set\n\n{tabulate(table, headers='keys', tablefmt='github', floatfmt='.4f')}\n"
    yield from (f"{name}: {describe(verdict)}" for name, verdict in verdicts.items())


def _differs(verdict: dict[str, Any], means: dict[str, dict[str, float]]) -> bool:
    gaps = (means.get(name, {}).get(verdict["measure"], -1) - value for name, value in verdict["systems"].items())
    # The last of four decimals may round either way.
    return any(abs(gap) > 1.5e-4 for gap in gaps)
