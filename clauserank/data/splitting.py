"""Train, validation and test sets that share no document and no held-out question."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import Annotated, Any, NamedTuple, Self

import pandas as pd
from pydantic import Field, model_validator

from clauserank.core.errors import ClauseRankError
from clauserank.core.files import text_digest
from clauserank.core.settings import Settings, Share
from clauserank.data.duplicates import find_duplicates
from clauserank.data.tables import SPLITS, LabelledSet, rows
from clauserank.data.wording import wording_key


class SplitSettings(Settings):
    seed: int
    train: Share
    validation: Share
    duplicate_overlap: Annotated[float, Field(gt=0, le=1)]

    @model_validator(mode="after")
    def _leaves_a_test_set(self) -> Self:
        if self.train + self.validation >= 1:
            raise ValueError("train and validation must add up to less than 1")
        return self


class Dropped(NamedTuple):
    split: str
    document_id: str
    twin_split: str
    twin_id: str
    overlap: float


def seeded_order(names: Iterable[str], seed: int) -> list[str]:
    return sorted(names, key=lambda name: text_digest(f"{seed}:{name}"))


def assign(names: Collection[str], settings: SplitSettings) -> dict[str, str]:
    """The published split of one domain's documents."""
    validation = max(1, round(len(names) * settings.validation))
    # Written as published: the rounding error in this difference decides the size of the test set.
    test = max(1, round(len(names) * (1.0 - settings.train - settings.validation)))
    train = len(names) - validation - test
    if train < 1:
        raise ClauseRankError(f"{len(names)} documents are too few for a train, a validation and a test set")
    splits = ["train"] * train + ["validation"] * validation + ["test"] * test
    return dict(zip(seeded_order(names, settings.seed), splits, strict=True))


def split(
    labelled: LabelledSet,
    sources: list[str],
    held_out_questions: Mapping[str, int],
    settings: SplitSettings,
    also_tested: Collection[str] = (),
) -> tuple[dict[str, LabelledSet], list[Dropped]]:
    """Split `sources`. Any other source only keeps its held-out documents, and those `also_tested`, from training."""
    members = _assign_documents(labelled, settings)
    members = {name: keys - set(also_tested) for name, keys in members.items()}
    members["test"].update(also_tested)
    dropped = _find_leaks(labelled.documents, members, sources, settings.duplicate_overlap)
    for leak in dropped:
        members[leak.split].discard(leak.document_id)
    questions = _hold_out(labelled, held_out_questions, settings.seed)
    used = LabelledSet(labelled.documents[labelled.documents["source"].isin(sources)], questions, labelled.evidence)
    held_out = set(questions.loc[questions["split"].isin(SPLITS[1:]), "text"].map(wording_key))
    parts = {name: _select(used, name, members[name], held_out) for name in SPLITS}
    for name, part in parts.items():
        if part.questions.empty:
            raise ClauseRankError(
                f"the {name} set has no questions; add labelled documents, or for validation set "
                "data.held_out_questions in the recipe"
            )
    return parts, dropped


def select_test(labelled: LabelledSet, settings: SplitSettings) -> LabelledSet:
    """A source's test set, which is the same whichever other sources a recipe reads."""
    return _select(labelled, "test", _assign_documents(labelled, settings)["test"], set())


def with_unanswered(part: LabelledSet, whole: LabelledSet) -> LabelledSet:
    """A split of `whole`, with the questions of its contracts that have no evidence."""
    asked = whole.questions[whole.questions["document_id"].isin(part.documents["document_id"])]
    unanswered = asked[~asked["question_id"].isin(whole.evidence["question_id"])]
    return replace(part, questions=pd.concat([part.questions, unanswered], ignore_index=True))


def split_counts(parts: Mapping[str, LabelledSet], leaks: list[Dropped], sources: list[str]) -> dict[str, Any]:
    dropped = Counter((leak.split, leak.document_id.partition(":")[0]) for leak in leaks)
    return {
        name: {
            source: {
                "documents": int((part.documents["source"] == source).sum()),
                "questions": int((part.questions["source"] == source).sum()),
                "dropped_duplicates": dropped[name, source],
            }
            for source in sources
        }
        for name, part in parts.items()
    }


def _assign_documents(labelled: LabelledSet, settings: SplitSettings) -> dict[str, set[str]]:
    members: dict[str, set[str]] = {name: set() for name in SPLITS}
    for (source, domain), documents in labelled.documents.groupby(["source", "domain"]):
        asked = labelled.questions[(labelled.questions["source"] == source) & (labelled.questions["split"] != "")]
        if len(asked) and all(asked["document_id"]):
            for document, name in rows(asked, "document_id", "split"):
                members[name].add(document)
            continue
        if given := set(asked["split"]):
            # The source splits its questions, and they share one corpus.
            for name in given | ({"validation"} if "train" in given else set()):
                members[name].update(documents["document_id"])
            continue
        ids = dict(rows(documents, "name", "document_id"))
        try:
            for name, part in assign(ids, settings).items():
                members[part].add(ids[name])
        except ClauseRankError as error:
            raise ClauseRankError(f"{source}, domain {domain}: {error}") from error
    return members


def _find_leaks(
    documents: pd.DataFrame, members: dict[str, set[str]], sources: list[str], min_overlap: float
) -> list[Dropped]:
    text, source = dict(rows(documents, "document_id", "text")), dict(rows(documents, "document_id", "source"))
    held_out = {key: name for name in SPLITS[1:] for key in sorted(members[name] - members["train"])}

    def leaks(name: str, twins: Iterable[str]) -> list[Dropped]:
        texts = {key: text[key] for key in sorted(members[name]) if source[key] in sources}
        if name == "validation":
            # A shared corpus is part of its benchmark, and stays whole.
            texts = {key: value for key, value in texts.items() if key not in members["train"]}
        duplicates = find_duplicates(texts, {key: text[key] for key in twins}, min_overlap)
        return [Dropped(name, key, held_out[twin], twin, overlap) for key, twin, overlap in duplicates]

    return leaks("train", held_out) + leaks("validation", (key for key, name in held_out.items() if name == "test"))


def _hold_out(labelled: LabelledSet, counts: Mapping[str, int], seed: int) -> pd.DataFrame:
    """Move a seeded choice of corpus-wide training questions to validation."""
    questions = labelled.questions.copy()
    movable = questions[questions["split"].isin(["train", ""]) & (questions["document_id"] == "")]
    for source, count in counts.items():
        ids = movable.loc[movable["source"] == source, "question_id"]
        if count >= len(ids):
            raise ClauseRankError(
                f"cannot hold out {count} questions of {source}: it has {len(ids)} corpus-wide training questions"
            )
        questions.loc[questions["question_id"].isin(seeded_order(ids, seed)[:count]), "split"] = "validation"
    return questions


def _select(labelled: LabelledSet, name: str, members: set[str], held_out_wording: set[str]) -> LabelledSet:
    documents = labelled.documents[labelled.documents["document_id"].isin(members)]
    evidence = labelled.evidence[labelled.evidence["document_id"].isin(documents["document_id"])]
    questions = labelled.questions
    questions = questions[questions["split"].isin([name, ""]) & questions["question_id"].isin(evidence["question_id"])]
    if name == "train":
        # The same query under another id is still a held-out query.
        questions = questions[~questions["text"].map(wording_key).isin(held_out_wording)]
    evidence = evidence[evidence["question_id"].isin(questions["question_id"])]
    return LabelledSet(documents, questions.assign(split=name), evidence)
