"""Score the candidates of a family's benchmarks with its base or tuned model."""

from clauserank.core.settings import Params
from clauserank.evaluation.benchmarks import PreparedBenchmark, write_runs
from clauserank.families.lookup import family_settings
from clauserank.training import processes
from clauserank.training.scoring import rerank
from stages.common import DATA, MODELS
from stages.launching import run_launched


def main(family: str, model: str) -> None:
    encoder, system = Params().recipe(family, "encoder", family_settings(family).Encoder), f"{family}_{model}"
    runs = [
        (test.name, "", rerank(family, MODELS / family / model, encoder, *PreparedBenchmark.read(test), system))
        for test in sorted((DATA / family / "tests").iterdir())
    ]
    if processes.is_first():
        write_runs(system, runs)


if __name__ == "__main__":
    run_launched(main)
