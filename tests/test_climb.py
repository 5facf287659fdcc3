import json

from clauserank.pipeline import climb
from clauserank.pipeline.climb import Climb, run_climb


def test_a_change_is_kept_only_if_validation_rises(tmp_path, monkeypatch):
    scores, finished = iter([0.5, 0.6, 0.6, 0.4, 0.7]), {}

    def experiment(project, name, overrides, stage):
        finished[name] = {key.rpartition(".")[2]: value for key, value in overrides.items()}, next(scores)

    def git(project, _, verb, argument, *rest):
        return json.dumps({"validation": {"ndcg@10": finished[argument.split(":")[0]][1]}}) if verb == "show" else ""

    (tmp_path / "inputs").mkdir()
    monkeypatch.setattr(climb, "_run_experiment", experiment)
    monkeypatch.setattr(climb, "_experiment", lambda project, name: name if name in finished else "")
    monkeypatch.setattr(climb.dvc_cli, "run", git)
    steps = [{"train.a": 2}, {"train.b": 1}, {"train.a": 3}, {"train.c": 1}]
    trials = list(run_climb(tmp_path, Climb(family="colbert", recipe="cpu", start={"train.a": 1}, steps=steps)))
    assert [trial.kept for trial in trials] == [True, True, False, False, True]
    assert finished[trials[-1].experiment][0] == {"colbert": "cpu", "a": 2, "c": 1}
