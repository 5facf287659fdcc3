import re
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rank_bm25 import BM25Okapi

from clauserank.data import bm25
from clauserank.data.grades import UNKNOWN, Grades
from clauserank.data.mining import MineSettings, mine
from clauserank.data.passages import ChunkSettings, cut, judge
from clauserank.data.tables import EVIDENCE, PASSAGES, Collection, rows
from clauserank.encoders.windows import load_tokenizer, split_to_length, token_windows
from tests.data import SAMPLE, graded_collection, read_source

TEXTS = st.lists(st.sampled_from(["the", "indemnities", "§", "é😀", " ", " ", "\n", "\n \n", "."]), max_size=150).map(
    "".join
)


def words(text):
    return [match.span() for match in re.finditer(r"\S+", text)]


@given(TEXTS, st.integers(4, 12), st.integers(0, 1))
def test_windows_cover_every_token_and_overlap_as_asked(text, size, overlap):
    tokens = words(text)
    inside = [
        {token for token in tokens if start <= token[0] < end}
        for start, end in token_windows(text, tokens, size, overlap)
    ]
    assert set().union(*inside) == set(tokens)
    assert all(len(window) <= size for window in inside)
    assert all(len(first & second) == overlap for first, second in pairwise(inside))


@pytest.mark.parametrize(
    ("text", "first"),
    [("a b c d e\n\nf\n\ng h i j", "a b c d e\n\nf"), ("a b\n\nc d e f g h i j", "a b\n\nc d e f g h")],
)
def test_a_window_ends_at_the_last_blank_line_of_its_second_half(text, first):
    start, end = token_windows(text, words(text), 8, 2)[0]
    assert text[start:end] == first


@pytest.mark.parametrize("model", ["cross", "ettin"])
@given(text=TEXTS, room=st.integers(8, 40))
def test_pieces_fit_and_lose_nothing(tiny_models, model, text, room):
    tokenizer = load_tokenizer(tiny_models / model)
    pieces = split_to_length(tokenizer, text, room, overlap=0)
    assert all(len(tokenizer.encode(piece, add_special_tokens=False)) <= room for piece in pieces)
    remaining = iter("".join(pieces))
    assert all(character in remaining for character in "".join(text.split()))


@given(st.lists(TEXTS.filter(str.strip), min_size=1, max_size=6), TEXTS)
def test_bm25_scores_are_exactly_those_of_rank_bm25(passages, question):
    passages, question = [f"Rent {number % 2} {text}" for number, text in enumerate(passages)], f"rent 1 law {question}"
    collection = graded_collection({f"p{n}": text for n, text in enumerate(passages)}, {question: {"p0": 1}})
    *corpus, asked = (re.findall("[a-z0-9]+", text.lower()) for text in [*passages, question])
    [(_, hits)] = bm25.rankings(collection)
    assert [score for _, score in sorted(hits)] == BM25Okapi(corpus).get_scores(asked).tolist()


def test_one_shared_character_is_relevant_and_the_most_holds_the_evidence():
    passages = PASSAGES.frame(
        (*row, "") for row in [("a", "d", 0, 11), ("b", "d", 8, 30), ("c", "d", 20, 40), ("other", "e", 0, 40)]
    )
    judged = judge(passages, EVIDENCE.frame([("q", "d", 10, 20, 1)]))
    assert list(rows(judged, "passage_id", "holds_evidence")) == [("a", False), ("b", True)]


@pytest.mark.parametrize("context", [{}, {"source": 40}])
def test_mined_negatives_touch_no_evidence(tiny_models, context):
    labelled, _ = read_source(SAMPLE, "labels")
    settings = ChunkSettings(tokens=64, overlap=16, context_characters=context)
    passages = cut(labelled, load_tokenizer(tiny_models / "cross"), settings)
    examples = mine(
        Collection(labelled, passages, judge(passages, labelled.evidence)), MineSettings(negatives=4, min_grade={})
    )
    pairs = examples.merge(passages).merge(labelled.evidence, on="question_id", suffixes=("", "_true"))
    assert (pairs["document_id"] == pairs["document_id_true"]).all()
    pairs["touches"] = (pairs["start"] < pairs["end_true"]) & (pairs["start_true"] < pairs["end"])
    touches = pairs.groupby(["question_id", "passage_id", "grade"])["touches"].any().reset_index()
    assert (touches["touches"] == (touches["grade"] > 0)).all()
    assert examples[examples["grade"] > 0]["question_id"].nunique() == len(labelled.questions)
    assert examples[examples["grade"] == 0].groupby("question_id").size().max() == 4


@pytest.mark.parametrize(("judged_only", "negatives"), [(True, {"wrong"}), (False, {"wrong", "unjudged"})])
def test_no_known_positive_nor_its_copy_is_a_negative(judged_only, negatives):
    passages = {"best": "cap on fees", "weak": "a cap", "copy": "Cap  on fees", "wrong": "cap lock", "unjudged": "cap"}
    collection = graded_collection(passages, {"cap": {"best": 4, "weak": 1, "copy": 0, "wrong": 0}}, judged_only)
    examples = mine(collection, MineSettings(negatives=9, min_grade={"s": 3}))
    expected = {"s:best#0": 4} | {f"s:{name}#0": 0 for name in negatives}
    assert dict(rows(examples, "passage_id", "grade")) == expected
    assert Grades(collection)("s:cap", "s:unjudged#0") == (UNKNOWN if judged_only else 0)


@pytest.mark.parametrize(("third", "order"), [("Rent!", "cab"), ("…", "abc")])
def test_bm25_gives_ties_to_the_earlier_passage(third, order):
    collection = graded_collection({"a": "§", "b": "—", "c": third}, {"rent": {"a": 1}})
    [(_, hits)] = bm25.rankings(collection)
    assert "".join(passage[2] for passage, _ in hits) == order
