"""Score the candidates of a family's benchmarks with the single-vector models that its recipe names."""

from clauserank.core.files import write_json
from clauserank.encoders.pretrained import Baseline
from clauserank.evaluation.benchmarks import PreparedBenchmark, write_runs
from stages.common import DATA, METRICS, Params, stage


@stage
def main(params: Params, family: str) -> None:
    runs, origins = [], {}
    for system, baseline in params.recipe(family, "baselines", dict[str, Baseline]).items():
        from clauserank.evaluation.single_vector import rerank, with_cross_encoder

        for test in sorted((DATA / family / "tests").iterdir()):
            collection, candidates = PreparedBenchmark.read(test)
            scored, origins[system] = rerank(baseline, collection, candidates, system)
            runs.append((test.name, "", scored))
            if baseline.reranker:
                runs.append(
                    (test.name, "", with_cross_encoder(baseline.reranker, collection, scored, f"{system}_reranked"))
                )
    write_runs(f"{family}_baselines", runs)
    write_json(METRICS / family / "baseline_models.json", origins)
