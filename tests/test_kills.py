"""The whole graph under real DVC, killed in each long stage."""

import shutil
import signal

from clauserank.core.files import folder_digests
from tests.faults import plan_kills
from tests.projects import make_project, run_graph, shell, stages_run

# A stage's command, and at which of its writes it is killed. 99 is after the last, before DVC has heard of it.
KILLS = {"chunk reranker": 3, "train colbert": 50, "score reranker tuned": 99, "train_full tuned": 2}
KILLS |= {"train_full refits": 5, "score_full full": 1}


def test_a_run_killed_in_every_long_stage_equals_an_unbroken_one(tmp_path, tiny_models):
    killed, environment = make_project(tmp_path, tiny_models)
    run_graph(unbroken := shutil.copytree(killed, tmp_path / "unbroken"), environment)

    environment |= plan_kills(tmp_path / "kills", KILLS) | {"CLAUSERANK_CHECKPOINT_SECONDS": "0"}
    runs = [
        shell(killed, "dvc", "repro", check=False, PYTHONUNBUFFERED="1", **environment) for _ in range(len(KILLS) + 1)
    ]
    assert [run.returncode for run in runs] == [-signal.SIGKILL] * len(KILLS) + [0]
    assert any("Resuming from" in run.stdout for run in runs)
    ran = [stage for run in runs for stage in stages_run(run)]
    assert len(ran) == len(set(ran)) + len(KILLS)
    for name in ("data", "models", "metrics"):
        assert folder_digests(killed / name) == folder_digests(unbroken / name)
