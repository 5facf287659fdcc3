import hashlib
import random
from collections import Counter

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from clauserank.core.errors import ClauseRankError
from clauserank.data.duplicates import find_duplicates
from clauserank.data.reading import Reading
from clauserank.data.splitting import SplitSettings, assign, split
from clauserank.data.tables import LabelledSet

SETTINGS = SplitSettings(seed=42, train=0.8, validation=0.1, duplicate_overlap=0.8)
NAMES = [f"d/{number}.txt" for number in range(10)]
*TRAIN, VALIDATION, TEST = sorted(NAMES, key=lambda name: hashlib.sha256(f"42:{name}".encode()).hexdigest())


def prose(seed, words=200):
    rng = random.Random(seed)
    return " ".join(f"w{rng.randrange(10**6)}" for _ in range(words))


def contracts(source, **replaced):
    reading = Reading(source)
    for name in NAMES:
        reading.add_document(name, replaced.get(name, prose(source + name)))
        reading.add_question("", name, f"What of {name}?", document=name)
        reading.add_evidence("", name, name, (0, 5))
    return reading.finish()


def joined(parts):
    return LabelledSet(*map(pd.concat, zip(*((p.documents, p.questions, p.evidence) for p in parts), strict=True)))


def names(part):
    return set(part.documents["name"])


@pytest.mark.parametrize(
    ("count", "sizes"), [(95, (76, 10, 9)), (462, (370, 46, 46)), (150, (120, 15, 15)), (7, (5, 1, 1))]
)
def test_the_published_sizes(count, sizes):
    found = Counter(assign([str(number) for number in range(count)], SETTINGS).values())
    assert (found["train"], found["validation"], found["test"]) == sizes


@given(st.lists(st.text(min_size=1), min_size=3, unique=True), st.randoms())
def test_the_order_of_the_input_does_not_matter(documents, rng):
    found = assign(documents, SETTINGS)
    assert found == assign(rng.sample(documents, len(documents)), SETTINGS)
    assert set(found.values()) == {"train", "validation", "test"}


def test_too_few_documents_get_a_plain_message():
    with pytest.raises(ClauseRankError, match="2 documents are too few"):
        assign(["a", "b"], SETTINGS)


@given(st.lists(st.lists(st.sampled_from("ab"), min_size=5, max_size=14), min_size=2, max_size=5))
def test_overlap_equals_that_of_plain_sets(documents):
    sets = [{tuple(words[start : start + 5]) for start in range(len(words) - 4)} for words in documents]
    expected = max(len(sets[0] & other) / min(len(sets[0]), len(other)) for other in sets[1:])
    others = {str(number): " ".join(words) for number, words in enumerate(documents[1:])}
    [(_, _, overlap)] = find_duplicates({"text": " ".join(documents[0])}, others, 0)
    assert overlap == pytest.approx(expected)


def test_copies_of_held_out_documents_leave_training():
    edited = prose("a" + VALIDATION).upper().replace(" ", ",\n", 30) + " with a new closing line"
    labelled = contracts("a", **{TRAIN[0]: prose("a" + TEST), TRAIN[1]: edited})
    parts, dropped = split(labelled, ["a"], {}, SETTINGS)
    assert {(leak.document_id, leak.twin_split) for leak in dropped} == {
        (f"a:{TRAIN[0]}", "test"),
        (f"a:{TRAIN[1]}", "validation"),
    }
    assert [names(part) for part in parts.values()] == [set(TRAIN[2:]), {VALIDATION}, {TEST}]
    assert set(parts["train"].evidence["document_id"]) == {f"a:{name}" for name in TRAIN[2:]}


def test_a_copy_of_a_test_document_is_not_validated_on():
    labelled = joined([contracts("a", **{VALIDATION: prose("a" + TEST)}), contracts("b")])
    parts, _ = split(labelled, ["a", "b"], {}, SETTINGS)
    assert list(parts["validation"].documents["document_id"]) == [f"b:{VALIDATION}"]


def test_a_protected_source_and_held_out_queries_never_reach_training():
    reading = Reading("clauses")
    reading.add_document("lifted", prose("kept" + TEST, 30), is_passage=True)
    reading.add_document("own", prose("own"), is_passage=True)
    queries = {"a": "train", "b": "train", "c": "train", "Test query?": "train", "test  query": "test"}
    for query, part in queries.items():
        reading.add_question("", query, query, split=part)
        for document in ("lifted", "own"):
            reading.add_evidence("", query, document, (0, 5))
    labelled = joined([contracts("kept"), reading.finish()])
    parts, _ = split(labelled, ["clauses"], {"clauses": 1}, SETTINGS)
    asked = {name: set(part.questions["text"]) for name, part in parts.items()}
    assert names(parts["train"]) == {"own"}
    assert names(parts["validation"]) == names(parts["test"]) == {"own", "lifted"}
    assert len(asked["validation"]) == 1
    assert asked["train"] == {"a", "b", "c"} - asked["validation"]
    assert asked["test"] == {"test  query"}


def test_a_source_may_split_its_own_contracts_and_other_tests_are_protected():
    reading = Reading("own")
    texts = {"a": prose("a"), "copy": prose("kept" + TRAIN[0]), "b": prose("b"), "c": prose("c")}
    for (name, text), part in zip(texts.items(), ["train", "train", "validation", "test"], strict=True):
        reading.add_document(name, text)
        reading.add_question("", name, name, document=name, split=part)
        reading.add_evidence("", name, name, (0, 5))
    labelled = joined([contracts("kept"), reading.finish()])
    assert list(map(names, split(labelled, ["own"], {}, SETTINGS)[0].values())) == [{"a", "copy"}, {"b"}, {"c"}]
    assert names(split(labelled, ["own"], {}, SETTINGS, [f"kept:{TRAIN[0]}"])[0]["train"]) == {"a"}
