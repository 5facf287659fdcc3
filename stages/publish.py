"""Apply the success rule, and on a pass write the release folder. Nothing is uploaded."""

import tempfile
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import pandas as pd

from clauserank.core.files import read_json, write_json
from clauserank.data.settings import Source
from clauserank.data.tables import Collection
from clauserank.evaluation.benchmarks import PreparedBenchmark, read_runs
from clauserank.evaluation.settings import Benchmark
from clauserank.evaluation.summary import summarise_systems
from clauserank.pipeline.plan import Plan
from clauserank.pipeline.release import write_release
from clauserank.pipeline.verdict import SuccessRule, judge
from stages.common import DATA, METRICS, MODELS, Params, stage

# The sections of a recipe that its card shows; `model` may hold a local path.
SHOWN = ("data", "chunk", "mine", "retrieve", "encoder", "train", "validation")


def judge_release(
    params: Params, systems: list[str], tests: Path, rule: SuccessRule, sources: list[str]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The verdict on the first of `systems`, and facts for its card. No other system need have been trained."""
    plan, results, figures, credited = Plan.read(), {}, {}, list(sources)
    for name in plan.benchmarks(systems[0]):
        benchmark = params.get(f"benchmarks.{name}", Benchmark)
        # A mini benchmark tests another fit of the model.
        if not benchmark.mini_questions_per_domain:
            runs = read_runs(name, [system for system in systems if system in plan.tested[name]])
            results[name] = PreparedBenchmark.read(tests / name).measure(runs, benchmark.measures)
            figures[name] = summarise_systems(results[name], benchmark.measures)
            credited.append(benchmark.source)
    verdict = judge(results[rule.benchmark], "full" if "full" in systems else f"{systems[0]}_tuned", rule)
    write_json(METRICS / systems[0] / "verdict.json", verdict)
    return verdict, {
        "rule": rule,
        "figures": {name: summaries for name, summaries in figures.items() if summaries},
        "sources": {name: params.get(f"sources.{name}", Source) for name in credited},
        "fetched": read_json(METRICS / "sources" / "fetched.json"),
    }


@stage
def main(params: Params, family: str) -> None:
    models = MODELS / family
    rule, sources = params.recipe(family, "success", SuccessRule), params.recipe(family, "data.sources", list[str])
    verdict, facts = judge_release(params, [family], DATA / family / "tests", rule, sources)
    facts |= {
        "family": family,
        "usage": Path("clauserank/families", family, "usage.md").read_text(encoding="utf-8").strip(),
        "recipe": {section: params.recipe(family, section, dict[str, Any]) for section in SHOWN},
        "record": read_json(models / "tuned" / "training.json"),
        "curve": pd.read_csv(METRICS / family / "curve.csv"),
    }
    with tempfile.TemporaryDirectory() as folder:
        if verdict["passed"] and find_spec(exporter := f"clauserank.families.{family}.export"):
            validation = Collection.read(DATA / family / "passages" / "validation")
            import_module(exporter).export_for_search(models / "tuned", validation, Path(folder, "encoder"))
        facts["is_searchable"], contents = (
            Path(folder, "encoder").exists(),
            [(".", models / "tuned"), (".", Path(folder))],
        )
        write_release(models / "release", f"publish@{family}", "family", verdict, contents, models / "base", **facts)
