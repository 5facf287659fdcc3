"""The GPU recipes, from fetch to release under real DVC, on tiny models of their layouts."""

from contextlib import chdir
from pathlib import Path

from clauserank.core.files import read_json
from clauserank.evaluation.benchmarks import PreparedBenchmark, read_runs
from tests.projects import commit, make_project, shell, stages_run


def test_one_flag_a_family_runs_the_published_recipes(tmp_path, tiny_models):
    project, environment = make_project(tmp_path, tiny_models)
    commit(project)
    flags = ["-S", "recipe.reranker=ettin", "-S", "recipe.colbert=gte"]
    done = shell(project, "dvc", "exp", "run", *flags, "publish@reranker", "publish@colbert", **environment)
    assert stages_run(done)[0] == "check"
    assert done.stdout.index("is meant for one") < done.stdout.index("Running stage 'fetch")

    assert "Pooling" in (project / "models/reranker/release/modules.json").read_text()
    assert len((project / "metrics/reranker/curve.csv").read_text().splitlines()) == 1 + 4
    assert read_json(project / "models/colbert/release/config_sentence_transformers.json")["query_prefix"] == "[Q] "
    with chdir(project):
        results = PreparedBenchmark.read(Path("data/benchmarks/mleb")).measure(
            read_runs("mleb", ["colbert"]), ["hit@1"]
        )
    mleb = results.groupby("system")["value"].mean()
    assert set(mleb.index) == {"bm25", "minilm", "bge_large", "colbert_base", "colbert_tuned", "ceiling"}
    assert mleb["bm25"] == 1
    card = (project / "models/colbert/release/README.md").read_text().partition("mleb")[2]
    assert all(f"| {system} | all | 2 |" in card for system in mleb.index)
