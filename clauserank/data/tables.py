"""The tables between stages: Parquet, sorted, with declared columns, so equal input gives equal bytes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, Self

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

SPLITS = ("train", "validation", "test")
_TEXT, _INTEGER, _FLAG = pa.large_string(), pa.int64(), pa.bool_()


class Table:
    """A schema whose first `key` columns give the order of the rows."""

    def __init__(self, key: int, **columns: pa.DataType) -> None:
        self.schema = pa.schema(columns)
        self.key = self.schema.names[:key]

    def frame(self, rows: Iterable[Sequence[Any]]) -> pd.DataFrame:
        return self._arrow(pd.DataFrame(list(rows), columns=self.schema.names, dtype=object)).to_pandas()

    def write(self, frame: pd.DataFrame, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        pq.write_table(self._arrow(frame), path, compression="zstd")

    def read(self, path: Path) -> pd.DataFrame:
        return pq.read_table(path, schema=self.schema).to_pandas()

    def _arrow(self, frame: pd.DataFrame) -> pa.Table:
        table = pa.Table.from_pandas(frame, schema=self.schema, preserve_index=False)
        order = pc.sort_indices(table, [(name, "ascending") for name in self.key]).to_numpy()
        # Sorting would copy every text.
        is_sorted = (order[1:] > order[:-1]).all()
        return (table if is_sorted else table.take(order)).replace_schema_metadata().combine_chunks()


# `is_passage`: the data set judges the document as a whole, so it is never cut into passages.
DOCUMENTS = Table(1, document_id=_TEXT, source=_TEXT, domain=_TEXT, name=_TEXT, text=_TEXT, is_passage=_FLAG)
# An empty `document_id` asks the question of the source's whole corpus. An empty `split` follows the documents.
# `judged_only`: a passage without a judgement is unknown rather than irrelevant. `style` may be empty.
QUESTIONS = Table(
    1,
    question_id=_TEXT,
    source=_TEXT,
    domain=_TEXT,
    text=_TEXT,
    document_id=_TEXT,
    split=_TEXT,
    judged_only=_FLAG,
    style=_TEXT,
)
EVIDENCE = Table(4, question_id=_TEXT, document_id=_TEXT, start=_INTEGER, end=_INTEGER, grade=_INTEGER)
# `text` is what models read, if that is not the span itself: a clause is read with its heading.
PASSAGES = Table(1, passage_id=_TEXT, document_id=_TEXT, start=_INTEGER, end=_INTEGER, text=_TEXT)
# `holds_evidence`: of all passages, this one has the most of some evidence span.
JUDGEMENTS = Table(2, question_id=_TEXT, passage_id=_TEXT, grade=_INTEGER, holds_evidence=_FLAG)
EXAMPLES = Table(2, question_id=_TEXT, passage_id=_TEXT, grade=_INTEGER)
_RUN = {"system": _TEXT, "question_id": _TEXT, "passage_id": _TEXT, "score": pa.float64()}
RUN = Table(3, **_RUN)
# Runs on test sets. `condition` is empty for the questions as labelled, or names a slice such as `reworded`.
# `confidence` is null, unless the system says how likely the contract is to have an answer.
BENCHMARK_RUNS = Table(5, benchmark=_TEXT, condition=_TEXT, **_RUN, confidence=pa.float64())
# `cluster` is what the intervals resample: the question's document, or the question itself.
_SLICES = {"domain": _TEXT, "style": _TEXT, "cluster": _TEXT}
RESULTS = Table(4, system=_TEXT, condition=_TEXT, question_id=_TEXT, measure=_TEXT, **_SLICES, value=pa.float64())


def rows(frame: pd.DataFrame, *columns: str) -> Iterable[tuple[Any, ...]]:
    """The named columns of each row, as plain Python values."""
    return zip(*(frame[column].tolist() for column in columns), strict=True)


@dataclass(frozen=True)
class LabelledSet:
    documents: pd.DataFrame
    questions: pd.DataFrame
    evidence: pd.DataFrame

    @classmethod
    def read(cls, folder: Path) -> Self:
        return cls(
            DOCUMENTS.read(folder / "documents.parquet"),
            QUESTIONS.read(folder / "questions.parquet"),
            EVIDENCE.read(folder / "evidence.parquet"),
        )

    @classmethod
    def read_sources(cls, folder: Path, sources: Sequence[str]) -> Self:
        parts = [cls.read(folder / source) for source in sources]
        return cls(
            *(
                pd.concat([getattr(part, name) for part in parts]).sort_values(table.key, ignore_index=True)
                for name, table in (("documents", DOCUMENTS), ("questions", QUESTIONS), ("evidence", EVIDENCE))
            )
        )

    def without(self, documents: Iterable[str]) -> Self:
        dropped, tables = list(documents), (self.documents, self.questions, self.evidence)
        return type(self)(*(table[~table["document_id"].isin(dropped)] for table in tables))

    def write(self, folder: Path) -> None:
        DOCUMENTS.write(self.documents, folder / "documents.parquet")
        QUESTIONS.write(self.questions, folder / "questions.parquet")
        EVIDENCE.write(self.evidence, folder / "evidence.parquet")


class PassageTexts(Mapping[str, str]):
    """Each passage's text, cut out when it is asked for, so that no second copy of the corpus is held."""

    def __init__(self, documents: pd.DataFrame, passages: pd.DataFrame) -> None:
        row = {key: number for number, key in enumerate(documents["document_id"])}
        spans = rows(passages, "passage_id", "document_id", "start", "end", "text")
        self._spans: dict[str, Any] = {passage: (row[document], *rest) for passage, document, *rest in spans}
        self._document = lru_cache(8)(documents["text"].array.__getitem__)

    def __getitem__(self, passage: str) -> str:
        row, start, end, text = self._spans[passage]
        return text or self._document(row)[start:end]

    def __iter__(self) -> Iterator[str]:
        return iter(self._spans)

    def __len__(self) -> int:
        return len(self._spans)


@dataclass(frozen=True)
class Collection:
    """One split, cut into passages and judged."""

    labelled: LabelledSet
    passages: pd.DataFrame
    judgements: pd.DataFrame

    @classmethod
    def read(cls, folder: Path) -> Self:
        tables = PASSAGES.read(folder / "passages.parquet"), JUDGEMENTS.read(folder / "judgements.parquet")
        return cls(LabelledSet.read(folder), *tables)

    def write(self, folder: Path) -> None:
        self.labelled.write(folder)
        PASSAGES.write(self.passages, folder / "passages.parquet")
        JUDGEMENTS.write(self.judgements, folder / "judgements.parquet")

    def asked_as(self, texts: Mapping[str, str]) -> Self:
        """The collection with only these questions, in these words."""
        questions = self.questions[self.questions["question_id"].isin(list(texts))]
        questions = questions.assign(text=[texts[key] for key in questions["question_id"]])
        return replace(self, labelled=replace(self.labelled, questions=questions))

    @property
    def questions(self) -> pd.DataFrame:
        return self.labelled.questions

    @cached_property
    def question_text(self) -> dict[str, str]:
        return dict(rows(self.questions, "question_id", "text"))

    @cached_property
    def passage_text(self) -> "PassageTexts":
        return PassageTexts(self.labelled.documents, self.passages)

    @cached_property
    def passage_source(self) -> dict[str, str]:
        source = dict(rows(self.labelled.documents, "document_id", "source"))
        return {passage: source[document] for passage, document in rows(self.passages, "passage_id", "document_id")}

    def texts(self, run: pd.DataFrame) -> list[tuple[str, str]]:
        """The (question, passage) texts of a table of ids."""
        text = {passage: self.passage_text[passage] for passage in sorted(set(run["passage_id"]))}
        return [
            (self.question_text[question], text[passage])
            for question, passage in rows(run, "question_id", "passage_id")
        ]
