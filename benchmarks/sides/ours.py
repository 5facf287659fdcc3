"""clauserank's side of each job: the library calls that the stages and the command line make."""

from pathlib import Path
from typing import Any

from benchmarks.sides.common import serve, timed


def score(family: str, model: str, sets: list[list[list[str]]]) -> list[dict[str, Any]]:
    from clauserank.core.settings import Params
    from clauserank.families.lookup import family_settings
    from clauserank.training.scoring import scoring

    module, encoder = scoring(family), Params().recipe(family, "encoder", family_settings(family).Encoder)
    # A model for each set, so that each time includes the export to int8, as every stage's does.
    jobs = [(module.load(Path(model), encoder), [(question, text) for question, text in own]) for own in sets]
    return [timed(lambda job=job: module.score(*job, encoder).tolist()) for job in jobs]


def train(examples: int, output: str, scratch: str) -> dict[str, Any]:
    from benchmarks.inputs import short_training, training_set
    from clauserank.core.settings import Params
    from clauserank.families.reranker.settings import Encoder
    from clauserank.training import loop

    encoder, settings, data = Params().recipe("reranker", "encoder", Encoder), short_training(examples), training_set()
    # Both sides are judged afterwards, outside the timing.
    job = loop.Job("reranker", Path("models/reranker/base"), encoder, settings, data, lambda *_: {loop.MEASURE: 0.0})
    return timed(lambda: bool(loop.train(job, Path(output), Path(scratch), inputs=None)))


def prepare(archive: str, model: str) -> list[tuple[str, int, int, int]]:
    from clauserank.data.bundle import open_bundle
    from clauserank.data.mining import MineSettings, mine
    from clauserank.data.passages import ChunkSettings, cut, judge
    from clauserank.data.reading import Reading, read
    from clauserank.data.tables import Collection, rows
    from clauserank.encoders.windows import load_tokenizer

    with open_bundle(Path(archive)) as bundle:
        labelled = read(bundle, "legalbench_rag", Reading("source"))
    passages = cut(labelled, load_tokenizer(Path(model)), ChunkSettings(tokens=384, overlap=96, context_characters={}))
    collection = Collection(labelled, passages, judge(passages, labelled.evidence))
    found = rows(
        mine(collection, MineSettings(negatives=4, min_grade={})).merge(passages),
        "question_id",
        "start",
        "end",
        "grade",
    )
    return [(key.removeprefix("source:"), *rest) for key, *rest in found]


def read_pdf(file: str) -> dict[str, Any]:
    from clauserank.documents.pdf.reader import read_pdf

    return timed(lambda: read_pdf(Path(file).read_bytes()).text)


def warm_questions(index: str, questions: list[str], exhaustive: bool = False) -> list[dict[str, Any]]:
    """The first question warms the model up, and is left out. `exhaustive` reads every contract for each."""
    from clauserank import Contracts

    contracts = Contracts(index)
    contracts.search(questions[0])
    if exhaustive:
        found = contracts.search_many(questions[1:], len(contracts.documents))
        return [{"value": [(hit.document, hit.score) for hit in hits[:5]]} for hits in found]
    return [
        timed(lambda own=text: [(hit.document, hit.score) for hit in contracts.search(own)]) for text in questions[1:]
    ]


if __name__ == "__main__":
    serve(score, train, prepare, read_pdf, warm_questions)
