"""The parts of `full`."""

import shutil
from dataclasses import replace

import lightgbm
import numpy as np
import pytest

from clauserank.core.errors import ClauseRankError
from clauserank.core.files import write_text
from clauserank.core.stored import packed, unpacked
from clauserank.data import mini
from clauserank.data.absence import with_absent
from clauserank.data.clause_types import ClauseTypes
from clauserank.data.reading import Reading
from clauserank.data.tables import SPLITS, rows
from clauserank.data.wording import wording_key
from clauserank.ranking import rescoring
from clauserank.ranking.contract import Contract, analyse
from clauserank.ranking.first_stage import Scored
from clauserank.ranking.linear import Linear
from clauserank.ranking.questions import separate
from clauserank.ranking.router import Query
from clauserank.ranking.trees import Trees
from tests.data import CONTRACTS, ROOT, read_source, sample_as_legalbench, write_zip


def test_an_analysed_contract_survives_storage():
    contract = analyse("é.txt", next(iter(CONTRACTS.values())))
    copy = unpacked(Contract, packed(contract))
    assert (copy.name, copy.text, copy.headings, copy.words) == (
        contract.name,
        contract.text,
        contract.headings,
        contract.words,
    )
    assert np.array_equal(copy.sections, contract.sections)
    assert (copy.hashed_terms != contract.hashed_terms).nnz == 0


@pytest.mark.parametrize(
    ("text", "ask", "named"),
    [
        ("Take the lease of Acme, Inc.; is there a cap?", "is there a cap?", "Acme"),
        ("In the Acme NDA, can we tell staff?", "can we tell staff?", "Acme"),
        ("What law governs our contract with Big Foot Ltd?", "What law governs this contract?", "Big Foot"),
        ("Can we terminate; if so, when?", None, ""),
        ("Consider the Acme NDA; can we tell; if so, whom?", "can we tell; if so, whom?", "Acme"),
        ("Acme supply agreement: payment terms", "payment terms", "Acme"),
        ("Does the Supplier grant a license to us?", None, ""),
        ("How long is the Non-Compete agreement?", None, ""),
        ("License Grant: is it exclusive?", None, ""),
        ("Termination of the Agreement for convenience; notice period", None, ""),
        ("Under the contract, can I leave?", None, ""),
        ("Does the Agreement bind the Receiving Party?", None, ""),
    ],
)
def test_the_words_that_name_a_contract_are_set_apart(text, ask, named):
    question = separate(text, ["acme.pdf the supplier", "big foot ltd"])
    assert question.ask == (ask or text)
    assert named in question.reference
    assert bool(named) == bool(question.reference)


def test_the_mini_benchmark_keeps_its_documents_and_their_copies_from_training(tmp_path):
    labelled, _ = read_source(write_zip(tmp_path / "set.zip", sample_as_legalbench()), "legalbench_rag")
    chosen = mini.select(labelled, 7)
    assert chosen.questions.groupby("domain").size().tolist() == [7, 7, 7]
    assert len(chosen.documents) == 6
    documents = labelled.documents.copy()
    other = documents.index[~documents["name"].isin(chosen.documents["name"])][0]
    documents.loc[other, "text"] = chosen.documents["text"].iloc[0].upper()
    rest = labelled.without(mini.copies_in(replace(labelled, documents=documents), chosen, 0.8))
    assert len(rest.documents) == 18 - 6 - 1
    assert set(rest.evidence["document_id"]) == set(rest.documents["document_id"])


@pytest.mark.parametrize("min_leaf", [5, 10_000])
def test_the_trees_give_lightgbms_own_logits(min_leaf):
    table = np.random.default_rng(0).normal(size=(400, 3)).round(1).astype(np.float32)
    options = {"objective": "binary", "min_data_in_leaf": min_leaf, "verbosity": -1}
    booster = lightgbm.train(options, lightgbm.Dataset(table, table[:, 0] * table[:, 1] > table[:, 2]), 15)
    trees = Trees(["a", "b", "c"], booster.model_to_string())
    features = {"unused": -table[:, 0], "c": table[:, 2], "a": table[:, 0], "b": table[:, 1]}
    assert trees(features) == pytest.approx(booster.predict(table, raw_score=True), abs=1e-12)
    with pytest.raises(ClauseRankError, match="needs the feature 'b'"):
        trees({"a": table[:, 0]})


def test_rescorers_read_only_the_best_candidates_of_unsure_questions(monkeypatch):
    contract, read = analyse("a", "\n\n".join(f"The clause is called {word}." for word in "abcd")), []

    def rescorer(encoder, pairs):
        read.extend(pairs)
        return {"is_b": np.array([clause.endswith("b.") for _, clause in pairs], float)}

    monkeypatch.setitem(rescoring.RESCORERS, "test", rescorer)
    unsure = Scored(Query("unsure", *[None] * 7), contract, np.arange(4), np.array([1.0, 0.5, 0, -1]), 0.1, None)
    sure = unsure._replace(query=unsure.query._replace(text="sure"), certainty=0.95)
    moved, kept = rescoring.Blend(["test"], 3, 0.8, Linear.of({"test.is_b": 2}))([unsure, sure], None)
    assert np.argsort(-moved.logits).tolist() == [1, 0, 2, 3]
    assert kept is sure
    assert read == [("unsure", f"The clause is called {word}.") for word in "abc"]


def test_absence_is_borrowed_only_where_the_category_is_empty(tmp_path):
    def labelled(source, asked):
        reading = Reading(source)
        for name in "abcde"[: 4 + (source == "own")]:
            reading.add_document(name, f"contract {name}")
        for key, question, name in asked:
            reading.add_question("", key, question, document=name * (source == "own"))
            reading.add_evidence("", key, name, (0, 3))
        return reading.finish()

    write_text(tmp_path / "clause_types.yaml", "cap: {about: A cap, aliases: {own: ['Any cap?'], cuad: [Cap]}}")
    own = labelled("own", [("1", "Any cap?", "a"), ("2", "Any cap?", "b"), ("3", "Unrelated?", "c")])
    exhaustive = labelled("cuad", [("Cap", "Cap", "a"), ("Cap", "Cap", "b"), ("Law", "Law", "d")])
    absent = with_absent(own, own, exhaustive, ClauseTypes(tmp_path)).questions[3:]
    assert list(rows(absent, "document_id", "text")) == [("own:c", "Any cap?"), ("own:d", "Any cap?")]


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("Is notice > 60 days?", "Is notice < 60 days?", False),
        ("Is the fee ≥ $5?", "Is the fee ≥ €5?", False),
        ("Is interest 1.5%?", "Is interest 15%?", False),
        ("Is the term != 3?", "Is the term = 3?", False),
        ("Is the tenant’s notice > 60 days?", " is the tenant's notice >60 days", True),
    ],
)
def test_questions_are_one_only_if_they_differ_in_case_spacing_and_punctuation(first, second, same):
    assert (wording_key(first) == wording_key(second)) == same


def test_the_bundled_rewordings_are_in_one_set_each():
    clause_types = ClauseTypes(ROOT / "labels")
    assert all(len(clause_types.rewordings(split)) == 71 for split in SPLITS)
    assert all(sum(map(len, clause_types.rewordings(split).values())) > 300 for split in SPLITS)
    assert list(clause_types.leaks()) == []


def test_a_test_rewording_among_the_training_ones_is_a_leak(tmp_path):
    labels = shutil.copytree(ROOT / "labels", tmp_path / "labels")
    [(name, [text, *_]), *_] = ClauseTypes(labels).rewordings("test").items()
    write_text(labels / "rewordings/train.yaml", f"{name}: [{text.upper()!r}]")
    assert list(ClauseTypes(labels).leaks()) == [f"rewordings/test.yaml: {text!r} is in train.yaml too"]
