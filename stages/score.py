"""Score the candidates of a family's benchmarks with its base or tuned model."""

from clauserank.evaluation.benchmarks import PreparedBenchmark, write_runs
from clauserank.families.lookup import family_settings
from clauserank.training import processes
from clauserank.training.scoring import rerank
from stages.common import DATA, MODELS, Params
from stages.launching import launched_stage


@launched_stage
def main(params: Params, family: str, model: str) -> None:
    encoder, system = params.recipe(family, "encoder", family_settings(family).Encoder), f"{family}_{model}"
    runs = [
        (test.name, "", rerank(family, MODELS / family / model, encoder, *PreparedBenchmark.read(test), system))
        for test in sorted((DATA / family / "tests").iterdir())
    ]
    if processes.is_first():
        write_runs(system, runs)
