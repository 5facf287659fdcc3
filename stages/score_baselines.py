"""Score the candidates of a family's benchmarks with the single-vector models that its recipe names."""

from clauserank.core.files import write_json
from clauserank.encoders.pretrained import Baseline
from clauserank.evaluation.benchmarks import PreparedBenchmark, write_runs
from stages.common import DATA, METRICS, Params, stage


@stage
def main(params: Params, family: str) -> None:
    runs, origins = [], {}
    for system, baseline in params.recipe(family, "baselines", dict[str, Baseline]).items():
        from clauserank.evaluation.single_vector import rerank

        for test in sorted((DATA / family / "tests").iterdir()):
            scored, origins[system] = rerank(baseline, *PreparedBenchmark.read(test), system)
            runs.append((test.name, "", scored))
    write_runs(f"{family}_baselines", runs)
    write_json(METRICS / family / "baseline_models.json", origins)
