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
from clauserank.ranking.fit.linear import balanced, fit_change
from clauserank.ranking.general import General
from clauserank.ranking.linear import Linear
from clauserank.ranking.questions import separate
from clauserank.ranking.router import Query
from clauserank.ranking.scored import Scored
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


@pytest.fixture
def read(monkeypatch):
    """The pairs that an encoder reads, which likes the clause called b."""
    seen = []

    def late_interaction(encoder, pairs):
        seen.extend(pairs)
        return {"logit": np.array([4.0 * clause.endswith("b.") - 2 for _, clause in pairs])}

    monkeypatch.setattr(rescoring, "late_interaction", late_interaction)
    return seen


def scored(question, certainty):
    contract = analyse("a", "\n\n".join(f"The clause is called {word}." for word in "abcd"))
    return Scored(
        Query(question, *[np.zeros(1)] * 8),
        contract,
        np.arange(4),
        np.array([1.0, 0.5, 0, -1]),
        certainty,
        {},
        np.zeros(4),
    )


def test_the_blend_reads_only_the_best_candidates_of_unsure_questions(read):
    blend, sure = rescoring.Blend(3, 0.8, Linear.of({"late_interaction.logit": 0.5})), scored("sure", 0.95)
    moved, kept = blend([scored("unsure", 0.1), sure], None)
    assert np.argsort(-moved.logits).tolist() == [1, 0, 2, 3]
    assert kept is sure
    assert read == [("unsure", f"The clause is called {word}.") for word in "abc"]


@pytest.mark.parametrize(("certainty", "first"), [(0.1, 1), (0.95, 0)])
def test_the_encoder_orders_a_new_question_and_the_experts_a_known_one(read, certainty, first):
    none = Linear.of({"prior": 0})
    [ranked] = General(0.97, 2, 0.0, none, none, none, Linear.of({"log_share": 0}))([scored("any", certainty)], None)
    assert ranked.logits.argmax() == first
    assert len(read) == 2
    assert 0.5 < ranked.presence < 0.9
    assert 1 / (1 + np.exp(-ranked.logits.max())) < ranked.presence


def test_a_change_is_fitted_as_if_both_labels_were_equally_common():
    rng = np.random.default_rng(0)
    labels = rng.random(200_000) < 0.9
    values = rng.normal(np.where(labels, 1, -1))
    # The log of the ratio of these two densities is twice the value.
    change = fit_change({"value": values}, labels, 0.5 * values, balanced(labels))
    assert (change.weights[0], change.bias) == pytest.approx((1.5, 0), abs=0.1)
    assert fit_change({"value": values}, labels | True)({"value": 3.0}) == 0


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
