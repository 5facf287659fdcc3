"""Checks on the whole of params.yaml, made before any long work."""

from collections.abc import Iterator
from importlib.util import find_spec
from typing import Any, Generic, TypeVar

from pydantic import create_model

from clauserank.core.errors import raise_faults
from clauserank.core.settings import Name, Params, Settings, parse
from clauserank.data.mining import MineSettings
from clauserank.data.passages import ChunkSettings
from clauserank.data.reading import reader_names
from clauserank.data.settings import DataSettings, Source
from clauserank.data.splitting import SplitSettings
from clauserank.encoders.pretrained import Baseline, BaseModel
from clauserank.evaluation.settings import Benchmark, IntervalSettings
from clauserank.families.lookup import family_names, family_settings
from clauserank.pipeline.plan import Plan
from clauserank.pipeline.verdict import SuccessRule
from clauserank.ranking.fit.settings import AbsenceSettings, FitSettings, VectorSettings
from clauserank.training.settings import RetrieveSettings, TrainSettings, ValidationSettings

EncoderT = TypeVar("EncoderT")
LossT = TypeVar("LossT")


class Recipe(Settings, Generic[EncoderT, LossT]):
    model: BaseModel
    data: DataSettings
    chunk: ChunkSettings
    mine: MineSettings
    retrieve: RetrieveSettings
    baselines: dict[Name, Baseline]
    encoder: EncoderT
    train: TrainSettings[LossT]
    validation: ValidationSettings
    success: SuccessRule
    needs_gpu: bool


class Full(Settings):
    data: DataSettings
    absence: AbsenceSettings
    general_sources: list[Name]
    encoder: str
    vectors: VectorSettings
    fit: FitSettings
    success: SuccessRule


class Shared(Settings):
    full: Full
    recipe: dict[Name, Name]
    teachers: dict[Name, Name]
    sources: dict[Name, Source]
    benchmarks: dict[Name, Benchmark]
    split: SplitSettings
    intervals: IntervalSettings


def check_params(params: Params) -> None:
    families: dict[str, Any] = {}
    for family in [*params.get("recipe", dict[Name, Name]), *family_names()]:
        module = family_settings(family)
        families[family] = (dict[Name, Recipe[module.Encoder, module.Loss]], {})  # type: ignore[name-defined]
    project = parse(create_model("Project", __base__=Shared, **families), params.values, params.file)
    raise_faults(
        params.file, list(_broken_references(project)) or [*_untested(project, Plan.of(params)), *_unlinked(project)]
    )


def _selected(project: Shared) -> Iterator[tuple[str, str, Any]]:
    """Each system that is trained, with its section's key and its settings."""
    for family, name in project.recipe.items():
        if name in getattr(project, family):
            yield family, f"{family}.{name}", getattr(project, family)[name]
    yield "full", "full", project.full


def _broken_references(project: Shared) -> Iterator[str]:
    sources = list(project.sources)
    for name, source in project.sources.items():
        yield from _unknown(f"sources.{name}.reader", [source.reader], reader_names())
    for name, benchmark in project.benchmarks.items():
        yield from _unknown(f"benchmarks.{name}.source", [benchmark.source], sources)
        # Only `full` is fitted again without a mini benchmark's documents, most of which are in the training split.
        systems = ["full"] if benchmark.mini_questions_per_domain else [*family_names(), "full", "shipped"]
        yield from _unknown(f"benchmarks.{name}.systems", benchmark.systems, systems)
        if name in [*family_names(), "full", "intervals", "sources"]:
            yield f"benchmarks.{name}: metrics/{name} has another use; rename the benchmark"
    for family, name in project.recipe.items():
        yield from _unknown(f"recipe.{family}", [name], list(getattr(project, family)))
    yield from _unknown("full.absence.source", list(filter(None, [project.full.absence.source])), sources)
    yield from _unknown("full.general_sources", project.full.general_sources, project.full.data.sources)
    yield from _unknown("teachers", [*project.teachers, *project.teachers.values()], list(project.recipe))
    taken = {"bm25", "bm25_ask", "ceiling", "full", "shipped"}
    taken |= {f"{family}_{kind}" for family in project.recipe for kind in ("base", "tuned")}
    for _, key, recipe in _selected(project):
        by_source = {"data": recipe.data.fetched, "data.held_out_questions": recipe.data.held_out_questions}
        if isinstance(recipe, Recipe):
            by_source |= {
                "chunk.context_characters": recipe.chunk.context_characters,
                "chunk.clauses": recipe.chunk.clauses,
                "train.runs": recipe.train.runs,
                "mine.min_grade": recipe.mine.min_grade,
                "train.examples_per_epoch": recipe.train.examples_per_epoch,
            }
            yield from (f"{key}.baselines: {name!r} names another system" for name in taken & recipe.baselines.keys())
            taken |= recipe.baselines.keys()
        for section, names in by_source.items():
            yield from _unknown(f"{key}.{section}", list(names), sources)


def _untested(project: Shared, plan: Plan) -> Iterator[str]:
    """Success rules that ask for a figure that will not be measured."""
    for system, key, recipe in _selected(project):
        rule = recipe.success
        tested = [name for name in plan.benchmarks(system) if not project.benchmarks[name].mini_questions_per_domain]
        if rule.benchmark in tested:
            yield from _unknown(f"{key}.success.measure", [rule.measure], project.benchmarks[rule.benchmark].measures)
        else:
            remedy = f"That needs {system} among its `systems`, and its source in {key}.data"
            remedy += "" if system == "full" else f"; or take {system} out of `recipe`"
            yield f"{key}.success.benchmark: {system} is not tested on {rule.benchmark!r}. {remedy}"


def _unlinked(project: Shared) -> Iterator[str]:
    """A model that learns from another must have one, which kept the same test documents out of its training."""
    recipes, links = {system: recipe for system, _, recipe in _selected(project)}, dict(project.teachers)
    for family in project.recipe:
        if recipes[family].train.loss.name == "distilled" and family not in links:
            yield f"teachers: {family} needs a teacher"
    tuned = {
        f"models/{family}/tuned": family
        for family in project.recipe
        if find_spec(f"clauserank.families.{family}.export")
    }
    if (encoder := project.full.encoder) in tuned:
        links["full"] = tuned[encoder]
    elif encoder.startswith("models/"):
        yield f"full.encoder: {encoder!r} is neither a stored model, like clauserank/shipped, nor one of {list(tuned)}"
    for learner, family in links.items():
        for source in sorted({*recipes[learner].data.fetched} - {*recipes[family].data.fetched}):
            yield f"{learner} learns from {family}, so add {source} to that recipe's data.protected"


def _unknown(key: str, names: list[str], known: list[str]) -> Iterator[str]:
    return (f"{key}: {name!r} is not one of {', '.join(known) or '(none)'}" for name in names if name not in known)


def warnings(params: Params, plan: Plan) -> Iterator[str]:
    for name, benchmark in params.get("benchmarks", dict[str, Benchmark]).items():
        for system in benchmark.systems:
            if system not in plan.tested[name] and system in ["full", *params.values["recipe"]]:
                yield f"{system} is not tested on {name}: its `data` section does not name {benchmark.source}."
    for family, recipe in params.values["recipe"].items():
        if params.recipe(family, "needs_gpu", bool):
            from clauserank.training.devices import device

            if device() == "cpu":
                yield f"No GPU is in use, and {family}.{recipe} is meant for one: it may take days. Ctrl-C stops it."
