"""What a project's parameters ask the graph to do, and the code that each stage runs."""

from pathlib import Path
from typing import NamedTuple, Self

from clauserank.core.code_digest import SourceTree
from clauserank.core.files import read_json, write_json, write_text
from clauserank.core.settings import Params
from clauserank.data.settings import DataSettings
from clauserank.evaluation.settings import Benchmark


class Plan(NamedTuple):
    # The sources that a selected recipe or `full` reads.
    sources: list[str]
    # For each benchmark, the systems that are tested on it.
    tested: dict[str, list[str]]

    @classmethod
    def of(cls, params: Params) -> Self:
        """A system is tested only on sources that it reads: only their test documents are kept out of its training."""
        families = params.get("recipe", dict[str, str])
        reads = {family: params.recipe(family, "data", DataSettings).fetched for family in families}
        reads["full"] = params.get("full.data", DataSettings).fetched
        reads["shipped"] = [source for sources in reads.values() for source in sources]
        tested = {
            name: [system for system in benchmark.systems if benchmark.source in reads.get(system, [])]
            for name, benchmark in params.get("benchmarks", dict[str, Benchmark]).items()
        }
        return cls(sorted({*reads["shipped"], params.values["full"]["absence"]["source"]} - {None}), tested)

    @classmethod
    def read(cls, file: Path = Path("data/plan.json")) -> Self:
        return cls(**read_json(file))

    def write(self, file: Path = Path("data/plan.json")) -> None:
        write_json(file, self._asdict())

    def benchmarks(self, system: str) -> list[str]:
        return [name for name, systems in self.tested.items() if system in systems]


def write_digests(project: Path, families: list[str], folder: Path) -> None:
    """A file for each stage script, and one for each family whose code it would run. Stages depend on these alone."""
    tree = SourceTree(project)
    for script in (project / "stages").glob("*.py"):
        for family in ["*", *families]:
            name = f"{script.stem}@{family}".removesuffix("@*")
            write_text(folder / name, tree.digest(f"stages.{script.stem}", family) + "\n")
