"""Checks on the whole of params.yaml, made before any long work."""

import time
from collections.abc import Iterator
from typing import Any, Generic, TypeVar

from pydantic import PositiveFloat, create_model

from clauserank.base_models import BaseModel
from clauserank.baselines.settings import Baselines
from clauserank.bm25 import RetrieveSettings
from clauserank.core.errors import ClauseRankError, raise_faults
from clauserank.core.settings import Name, Params, Settings, parse
from clauserank.evaluation.summary import Benchmark, IntervalSettings
from clauserank.families.lookup import family_settings
from clauserank.full import settings as full
from clauserank.full.fetching import OnnxBaseModel
from clauserank.mining import MineSettings
from clauserank.passages import ChunkSettings
from clauserank.release.verdict import SuccessRule
from clauserank.sources.reading import reader_module
from clauserank.sources.settings import DataSettings, Source
from clauserank.splitting import SplitSettings
from clauserank.training.settings import TrainSettings, ValidationSettings

EncoderT = TypeVar("EncoderT")
LossT = TypeVar("LossT")


class Workload(Settings):
    """The rough size of a recipe that is meant for a GPU."""

    layer_weights: PositiveFloat
    trained_tokens: PositiveFloat
    scored_tokens: PositiveFloat


class Recipe(Settings, Generic[EncoderT, LossT]):
    model: BaseModel
    data: DataSettings
    chunk: ChunkSettings
    mine: MineSettings
    retrieve: RetrieveSettings
    baselines: Baselines
    encoder: EncoderT
    train: TrainSettings[LossT]
    validation: ValidationSettings
    success: SuccessRule
    gpu_workload: Workload | None


class Full(Settings):
    data: full.DataSettings
    absence: full.AbsenceSettings
    encoder: OnnxBaseModel
    fit: full.FitSettings
    unseen: full.UnseenSettings
    compare_with_shipped: bool
    mini: full.MiniSettings
    success: SuccessRule


class Shared(Settings):
    full: Full
    recipe: dict[Name, Name]
    sources: dict[Name, Source]
    benchmarks: dict[Name, Benchmark]
    split: SplitSettings
    intervals: IntervalSettings


def check_params(params: Params) -> None:
    families: dict[str, Any] = {}
    for family in params.get("recipe", dict[Name, Name]):
        own = family_settings(family)
        families[family] = (dict[Name, Recipe[own.Encoder, own.Loss]], ...)  # type: ignore[name-defined]
    project = parse(create_model("Project", __base__=Shared, **families), params.values, params.file)
    raise_faults(params.file, list(_broken_references(project)) or list(_full_references(project)))


def _broken_references(project: Shared) -> Iterator[str]:
    for name, source in project.sources.items():
        try:
            reader_module(source.reader)
        except ClauseRankError as error:
            yield f"sources.{name}.reader: {error}"
    yield from _unknown("benchmarks", list(project.benchmarks), list(project.sources))
    for name, benchmark in project.benchmarks.items():
        yield from _unknown(f"benchmarks.{name}.family", [benchmark.family], list(project.recipe))
        if name in [*project.recipe, "intervals", "full"]:
            yield f"benchmarks.{name}: metrics/{name} has another use; rename the source"
    for family, selected in project.recipe.items():
        recipes = getattr(project, family)
        yield from _unknown(f"recipe.{family}", [selected], list(recipes))
        if selected in recipes:
            yield from _recipe_references(project, family, f"{family}.{selected}", recipes[selected])


def _recipe_references(project: Shared, family: str, key: str, recipe: Recipe[Any, Any]) -> Iterator[str]:
    yield from _unknown(f"{key}.data", recipe.data.fetched, list(project.sources))
    for section, by_source in {
        "data.held_out_questions": recipe.data.held_out_questions,
        "chunk.context_characters": recipe.chunk.context_characters,
        "mine.min_grade": recipe.mine.min_grade,
        "train.examples_per_epoch": recipe.train.examples_per_epoch,
    }.items():
        yield from _unknown(f"{key}.{section}", list(by_source), list(project.sources))
    own = {name: found for name, found in project.benchmarks.items() if found.family == family}
    yield from _unknown(
        f"{key}.success.benchmark", [recipe.success.benchmark], [name for name in own if name in recipe.data.sources]
    )
    if recipe.success.benchmark in own:
        yield from _unknown(f"{key}.success.measure", [recipe.success.measure], own[recipe.success.benchmark].measures)
    for name in own.keys() & recipe.chunk.context_characters.keys():
        yield f"{key}.chunk.context_characters: {name} is a benchmark, so its labels cannot shape its passages"
    for name in recipe.baselines.keys() & {
        "bm25",
        "bm25_ask",
        "ceiling",
        "full",
        "shipped",
        f"{family}_base",
        f"{family}_tuned",
    }:
        yield f"{key}.baselines: {name!r} is the name of another system"


def _full_references(project: Shared) -> Iterator[str]:
    data, absence, success = project.full.data, project.full.absence, project.full.success
    sources = {family: getattr(project, family)[recipe].data.sources for family, recipe in project.recipe.items()}
    yield from _unknown("full", [data.family, absence.family], list(sources))
    tested = [name for name, found in project.benchmarks.items() if found.family == data.family]
    yield from _unknown("full.data.benchmark", [data.benchmark], [key for key in tested if key in sources[data.family]])
    yield from _unknown("full.success.benchmark", [success.benchmark], [data.benchmark])
    if data.benchmark in tested:
        yield from _unknown("full.success.measure", [success.measure], project.benchmarks[data.benchmark].measures)
    if absence.source:
        yield from _unknown("full.absence.source", [absence.source], sources.get(absence.family, []))


def _unknown(place: str, names: list[str], known: list[str]) -> Iterator[str]:
    return (f"{place}: {name!r} is not one of {', '.join(known)}" for name in names if name not in known)


def cpu_warnings(params: Params) -> Iterator[str]:
    """How long each selected GPU recipe would take here, if there is no GPU."""
    for family in params.get("recipe", dict[Name, Name]):
        workload: Workload | None = params.recipe(family, "gpu_workload", Workload | None)  # type: ignore[arg-type]
        if workload and (speed := _cpu_flops()):
            # Two operations for each weight and token going forward, and four more going back.
            hours = workload.layer_weights * (6 * workload.trained_tokens + 2 * workload.scored_tokens) / speed / 3600
            yield (
                f"No GPU is in use, and {params.recipe_key(family)} is meant for one. With its full model and data "
                f"it would take at least {hours:,.0f} hours on this CPU. Ctrl-C stops it."
            )


def _cpu_flops() -> float | None:
    """Operations a second in a layer of a transformer's size; None when a GPU would do the work."""
    import torch

    from clauserank.neural import hardware

    if hardware.device() != "cpu":
        return None
    layer, tokens, seconds = torch.nn.Linear(768, 2304), torch.ones(1024, 768), []
    with torch.no_grad(), hardware.autocast():
        for _ in range(5):
            start = time.perf_counter()
            layer(tokens)
            seconds.append(time.perf_counter() - start)
    return 2 * len(tokens) * layer.weight.numel() / min(seconds)
