"""Every batch of a run, fixed in advance, so that a resumed run sees what an unbroken one would."""

import math
import random
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain, cycle, groupby, islice, repeat
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from clauserank.core.errors import ClauseRankError
from clauserank.data.grades import Grades
from clauserank.data.tables import EXAMPLES, Collection, rows
from clauserank.training.settings import Group, Run, TrainSettings

MINED = "mined.parquet"


class Example(NamedTuple):
    question: str
    positives: tuple[str, ...]
    negatives: tuple[str, ...]

    @property
    def passages(self) -> tuple[str, ...]:
        return self.positives + self.negatives


@dataclass(frozen=True, eq=False)
class TrainingSet:
    collection: Collection
    # Holds `mined.parquet`, and whatever else a stage prepared for this family's loss.
    folder: Path

    @cached_property
    def examples(self) -> pd.DataFrame:
        return EXAMPLES.read(self.folder / MINED)

    @cached_property
    def grades(self) -> Grades:
        return Grades(self.collection)

    @cached_property
    def positive_for(self) -> dict[str, list[str]]:
        """The questions that each passage answers."""
        questions = defaultdict(list)
        for question, passage in rows(self.examples[self.examples["grade"] > 0], "question_id", "passage_id"):
            questions[passage].append(question)
        return dict(questions)

    def by_source(self) -> dict[str, list[Example]]:
        """Each question with all of its positives and mined negatives."""
        passages: dict[str, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
        for question, passage, grade in rows(self.examples, "question_id", "passage_id", "grade"):
            passages[question][grade == 0].append(passage)
        sources = defaultdict(list)
        for question, (positives, negatives) in passages.items():
            sources[self.collection.passage_source[positives[0]]].append(
                Example(question, tuple(positives), tuple(negatives))
            )
        return dict(sources)


def plan(data: TrainingSet, settings: TrainSettings[Any]) -> list[list[Example]]:
    """The examples of each epoch. A batch holds one source, and an epoch a whole number of steps.

    With `examples_per_epoch`, each epoch takes the next examples of a shuffled pass, not the same ones again.
    """
    rng, size = random.Random(settings.seed), settings.batch_size
    streams = []
    for source, questions in data.by_source().items():
        one_pass = partial(_one_pass, group=settings.group, rng=rng)
        if source in settings.runs:
            one_pass = partial(_runs, run=settings.runs[source], rng=rng)
        available = len(one_pass(questions))
        count = min(available, settings.examples_per_epoch.get(source, available))
        if count:
            streams.append((chain.from_iterable(map(one_pass, repeat(questions))), math.ceil(count / size)))
    if not streams:
        raise ClauseRankError("there is nothing to train on; check mine.min_grade and train.examples_per_epoch")
    epochs = []
    for _ in range(settings.epochs):
        batches = [list(islice(stream, size)) for stream, count in streams for _ in range(count)]
        rng.shuffle(batches)
        filled = islice(cycle(batches), math.ceil(len(batches) / settings.accumulation) * settings.accumulation)
        epochs.append([example for batch in filled for example in batch])
    return epochs


def _one_pass(questions: list[Example], group: Group | None, rng: random.Random) -> list[Example]:
    examples = []
    for question, positives, negatives in questions:
        if group is None:
            examples += [Example(question, (passage,), ()) for passage in positives]
            examples += [Example(question, (), (passage,)) for passage in negatives]
        elif negatives:
            shuffled = rng.sample(positives, len(positives))
            for first in range(0, len(shuffled), group.positives):
                drawn = rng.sample(negatives, min(group.negatives, len(negatives)))
                examples.append(Example(question, tuple(shuffled[first : first + group.positives]), tuple(drawn)))
    rng.shuffle(examples)
    return examples


def _runs(questions: list[Example], run: Run, rng: random.Random) -> list[Example]:
    """Neighbouring positives of one document. Each is encoded once, as an answer and as the others' hard negative."""
    asked = defaultdict(list)
    for example in questions:
        for passage in example.positives:
            asked[passage].append(example)
    examples = []
    for _, group in groupby(sorted(asked), lambda passage: passage.rpartition("#")[0]):
        passages = list(group)
        count, first = max(1, round(len(passages) / run.positives)), rng.randrange(len(passages))
        # Each pass cuts elsewhere.
        passages = passages[first:] + passages[:first]
        for number in range(count):
            positives = passages[number * len(passages) // count : (number + 1) * len(passages) // count]
            mined = {key for passage in positives for example in asked[passage] for key in example.negatives}
            others, wanted = sorted(mined - set(positives)), round(run.negatives * len(positives) / run.positives)
            negatives = rng.sample(others, min(wanted, len(others)))
            examples.append(Example(asked[positives[0]][0].question, tuple(positives), tuple(negatives)))
    rng.shuffle(examples)
    return examples
