"""Split the sources of `full`, with their labels of absence, and list what each mini benchmark keeps from training."""

from clauserank.core.files import write_json
from clauserank.data import mini
from clauserank.data.absence import with_absent
from clauserank.data.clause_types import ClauseTypes
from clauserank.data.settings import DataSettings
from clauserank.data.tables import LabelledSet
from clauserank.evaluation.settings import Benchmark
from clauserank.pipeline.plan import Plan
from clauserank.ranking.fit.settings import AbsenceSettings
from clauserank.ranking.questions import separate
from stages.common import DATA, METRICS, Params, stage
from stages.split import split_sources


@stage
def main(params: Params) -> None:
    clause_types, counts, kept_out = ClauseTypes(), {}, {}
    labelled, parts = split_sources(params, "full", params.get("full.data", DataSettings))
    for name, questions in labelled.questions[labelled.questions["document_id"] != ""].groupby("source"):
        for alias in clause_types.unused_aliases(name, (separate(text).ask for text in questions["text"])):
            print(f"labels/clause_types.yaml: no question of {name} is worded {alias!r}.")
    source = params.get("full.absence", AbsenceSettings).source
    exhaustive = LabelledSet.read(DATA / "labelled" / source) if source else None
    for name, part in parts.items():
        completed = with_absent(part, labelled, exhaustive, clause_types)
        completed.write(DATA / "full" / "split" / name)
        absent = completed.questions[len(part.questions) :]
        typed = absent.loc[~absent["source"].isin(params.get("full.general_sources", list[str])), "text"]
        counts[name] = {"questions": len(absent), "clause_types": typed.map(clause_types.of).nunique()}
    write_json(METRICS / "full" / "absent.json", counts)

    overlap = params.get("split.duplicate_overlap", float)
    for name in Plan.read().benchmarks("full"):
        benchmark = params.get(f"benchmarks.{name}", Benchmark)
        if size := benchmark.mini_questions_per_domain:
            test = mini.select(LabelledSet.read(DATA / "labelled" / benchmark.source), size)
            kept_out[name] = mini.copies_in(labelled, test, overlap)
    write_json(DATA / "full" / "split" / "kept_out.json", kept_out)
