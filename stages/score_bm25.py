"""Run BM25 on reworded questions, and as `bm25_ask`, without the words that name the contract."""

from clauserank.core.settings import Params
from clauserank.data.bm25 import retrieve
from clauserank.data.clause_types import ClauseTypes
from clauserank.data.tables import rows
from clauserank.evaluation.benchmarks import PreparedBenchmark, write_runs
from clauserank.evaluation.settings import Benchmark
from clauserank.evaluation.slices import conditions
from clauserank.ranking.questions import separate
from stages.common import DATA, run


def main() -> None:
    runs, clause_types = [], ClauseTypes()
    for name, benchmark in Params().get("benchmarks", dict[str, Benchmark]).items():
        for condition, asked in conditions(PreparedBenchmark.read(DATA / "benchmarks" / name).collection, clause_types):
            if condition:
                runs.append((name, condition, retrieve(asked, benchmark.depth)))
            questions = rows(asked.questions, "question_id", "document_id", "text")
            asks = {key: separate(text).ask if document else text for key, document, text in questions}
            if asks != asked.question_text:
                runs.append((name, condition, retrieve(asked.asked_as(asks), None).assign(system="bm25_ask")))
    write_runs("bm25", runs)


if __name__ == "__main__":
    run(main)
