import shutil

import pytest

from clauserank.core.errors import ClauseRankError
from clauserank.core.settings import Params
from clauserank.pipeline.checks import check_params
from clauserank.pipeline.climb import read_climb
from clauserank.pipeline.project import create_project, set_params
from tests.data import ROOT
from tests.projects import prepare


@pytest.fixture
def file(tmp_path):
    return shutil.copyfile(ROOT / "params.yaml", tmp_path / "params.yaml")


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("splits", 1, "splits: unknown key"),
        ("reranker.ettin.train.lr", 0.1, "reranker.ettin.train.lr: unknown key"),
        ("reranker.cpu.train.learning_rate", -1.0, "learning_rate: Input should be greater than 0, not -1.0"),
        ("reranker.cpu.train.epochs", True, "epochs: Input should be a valid integer, not True"),
        ("reranker.cpu.train.loss.name", "graded", "'bce' or 'listwise', not 'graded'"),
        ("reranker.cpu.train.group", None, "`group` cannot be null"),
        ("reranker.cpu.chunk.overlap", 384, "must be less than half"),
        ("recipe.reranker", "etin", "'etin' is not one of cpu, ettin"),
        ("recipe.splade", "cpu", "no model family 'splade'"),
        ("colbert.cpu.mine.min_grade", {"accord": 2}, "'accord' is not one of"),
        ("colbert.cpu.success.measure", "map@10", "'map@10' is not a measure"),
        ("colbert.cpu.success.benchmark", "mleb", "colbert is not tested on 'mleb'"),
        ("benchmarks.acord.systems", ["colbert", "splade"], "'splade' is not one of"),
        ("benchmarks.legalbench_rag_mini.systems", ["reranker"], "'reranker' is not one of full"),
        ("full.data.sources", ["acord"], "general_sources: 'contract_questions' is not one of acord"),
        ("full.success.benchmark", "acord", "full is not tested on 'acord'"),
        ("teachers", {}, "colbert_small needs a teacher"),
        ("recipe", {}, "teachers: 'colbert_small' is not one of (none)"),
        ("full.encoder", "models/reranker/tuned", "nor one of ['models/colbert/tuned', 'models/colbert_small/tuned']"),
        ("colbert.cpu.data.protected", ["legalbench_rag"], "colbert_small learns from colbert, so add claudette"),
        ("sources.cuad.reader", "squad", "reader: 'squad' is not one of beir, contract_questions, cuad"),
        ("sources.own", {"reader": "beir", "folder": "../own", "credit": ""}, "must lie under inputs/"),
        ("split.train", 0.9, "add up to less than 1"),
    ],
)
def test_a_bad_parameter_is_named(file, key, value, message):
    set_params(file, {key: value})
    with pytest.raises(ClauseRankError) as error:
        check_params(Params(file))
    assert message in str(error.value)


def test_a_rate_without_a_decimal_point_is_a_number(file):
    file.write_text(file.read_text().replace("2.0e-5", "2e-5"))
    check_params(Params(file))
    assert Params(file).get("reranker.ettin.train.learning_rate", float) == 0.00002


def test_the_ettin_recipe_is_the_published_one():
    recipe = Params(ROOT / "params.yaml").values["reranker"]["ettin"]
    published = {"epochs": 3, "batch_size": 8, "accumulation": 4, "learning_rate": 2e-5, "warmup": 0.1, "seed": 42}
    published |= {"weight_decay": 0.01, "loss": {"name": "bce"}, "group": None, "examples_per_epoch": {}}
    assert published.items() <= recipe["train"].items()
    sizes = recipe["chunk"]["tokens"], recipe["chunk"]["overlap"], recipe["encoder"]["max_length"]
    assert (*sizes, recipe["mine"]["negatives"], recipe["retrieve"]["depth"]) == (384, 96, 512, 4, 32)


def test_a_new_project_prepares_the_sample_with_the_one_graph(tmp_path, tiny_models, monkeypatch):
    create_project(tmp_path, sample=True)
    assert (tmp_path / "dvc.yaml").read_bytes() == (ROOT / "dvc.yaml").read_bytes()
    monkeypatch.chdir(tmp_path)
    for family in ("reranker", "colbert"):
        set_params(tmp_path / "params.yaml", {f"{family}.cpu.model.name": str(tiny_models / "encoder")})
    prepare("reranker", "colbert")
    assert len(list(tmp_path.glob("data/*/examples/mined.parquet"))) == 2
    with pytest.raises(ClauseRankError, match="already exists"):
        create_project(tmp_path, sample=True)


@pytest.mark.parametrize("climb", sorted((ROOT / "climbs").iterdir()), ids=lambda path: path.name)
def test_the_shipped_climbs_are_valid(climb):
    assert read_climb(ROOT, climb).steps


@pytest.mark.parametrize(
    ("step", "message"),
    [("{validation.seed: 1}", "not a key under"), ("{train.epoch: 3}", "step 2.*\n.*train.epoch: unknown key")],
)
def test_a_climb_is_checked_before_its_first_trial(tmp_path, step, message):
    (tmp_path / "climb.yaml").write_text(f"{{family: reranker, recipe: cpu, start: {{}}, steps: [{{}}, {step}]}}")
    with pytest.raises(ClauseRankError, match=message):
        read_climb(ROOT, tmp_path / "climb.yaml")
