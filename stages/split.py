"""Split a family's sources, and keep copies of held-out documents out of training."""

import pandas as pd

from clauserank.core.files import write_csv, write_json
from clauserank.data import mini
from clauserank.data.settings import DataSettings, Source
from clauserank.data.splitting import Dropped, SplitSettings, split, split_counts
from clauserank.data.tables import LabelledSet
from clauserank.evaluation.settings import Benchmark
from stages.common import DATA, METRICS, Params, stage


def split_sources(params: Params, system: str, data: DataSettings) -> tuple[LabelledSet, dict[str, LabelledSet]]:
    labelled = LabelledSet.read_sources(DATA / "labelled", data.fetched)
    settings, tested = params.get("split", SplitSettings), list[str]()
    for benchmark in params.get("benchmarks", dict[str, Benchmark]).values():
        # `full` is tested on these with an encoder that is trained only once.
        if (size := benchmark.mini_questions_per_domain) and benchmark.source in set(data.protected) - {*data.sources}:
            chosen = mini.select(LabelledSet.read(DATA / "labelled" / benchmark.source), size)
            tested += chosen.documents["document_id"].tolist()
    parts, leaks = split(labelled, data.sources, data.held_out_questions, settings, tested)
    write_json(METRICS / system / "split.json", split_counts(parts, leaks, data.sources))
    dropped, listing = pd.DataFrame(leaks, columns=list(Dropped._fields)), DATA / system / "split" / "duplicates.csv"
    write_csv(listing, dropped)
    # metrics/ goes into Git, so it names only the documents of public data sets.
    public = tuple(f"{name}:" for name in data.fetched if not params.get(f"sources.{name}", Source).folder)
    for column in ("document_id", "twin_id"):
        dropped[column] = [key if key.startswith(public) else "(private)" for key in dropped[column]]
    write_csv(METRICS / system / "duplicates.csv", dropped)
    print(f"Dropped {len(dropped)} copies of held-out documents; see {listing}.")
    return labelled, parts


@stage
def main(params: Params, family: str) -> None:
    _, parts = split_sources(params, family, params.recipe(family, "data", DataSettings))
    for name in ("train", "validation"):
        parts[name].write(DATA / family / "split" / name)
