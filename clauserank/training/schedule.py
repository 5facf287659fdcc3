"""Every batch of a run, fixed in advance, so that a resumed run sees what an unbroken one would."""

import math
import random
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain, cycle, islice, repeat
from typing import Any, NamedTuple

import pandas as pd

from clauserank.core.errors import ClauseRankError
from clauserank.data.grades import Grades
from clauserank.data.tables import Collection, rows
from clauserank.training.settings import Group, TrainSettings


class Example(NamedTuple):
    question: str
    positives: tuple[str, ...]
    negatives: tuple[str, ...]

    @property
    def passages(self) -> tuple[str, ...]:
        return self.positives + self.negatives


@dataclass(frozen=True)
class TrainingSet:
    collection: Collection
    examples: pd.DataFrame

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
        available = len(_one_pass(questions, settings.group, rng))
        count = min(available, settings.examples_per_epoch.get(source, available))
        if count:
            passes = map(partial(_one_pass, group=settings.group, rng=rng), repeat(questions))
            streams.append((chain.from_iterable(passes), math.ceil(count / size)))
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
