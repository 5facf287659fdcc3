"""The parts of `full`, and its stages on a project's own labels."""

import csv
import re
import shutil
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np
import onnx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from clauserank import Contracts
from clauserank.core.files import digest, read_json
from clauserank.core.settings import read_yaml
from clauserank.data.tables import rows
from clauserank.data.absence import absent_questions
from clauserank.full.fitting import model as fitting
from clauserank.ranking.rescoring import Blend
from clauserank.documents.clauses import MAX_CHARACTERS, split_clauses
from clauserank.ranking.contract import Contract, analyse
from clauserank.ranking.ranker import Scored
from clauserank.encoders.onnx_table import read_table
from clauserank.ranking.questions import separate
from clauserank.ranking.router import Query
from clauserank.core.stored import packed, unpacked
from clauserank.ranking.terms import words
from clauserank.full.testing import mini
from clauserank.pipeline.project import create_project, set_params
from clauserank.data.reading import Reading
from stages import evaluate_unseen
from tests.data import CONTRACTS, ROOT, folder_files, read_source, sample_as_legalbench, write_zip
from tests.projects import run_every_stage, run_stages, shell, use_tiny_models

PIECES = [
    "Fees are due. ",
    "1.2 Term. ",
    "a long sentence runs on, " * 9,
    "\n",
    "\n\n",
    "  ",
    "\ufeff",
    "é",
    "x" * 400,
    "; ",
]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_clauses_are_short_and_cover_the_text_once(text):
    clauses = split_clauses(text)
    assert all(first.end <= second.start for first, second in pairwise(clauses))
    assert all(0 < clause.end - clause.start <= MAX_CHARACTERS for clause in clauses)
    kept = "".join(text[clause.start : clause.end] for clause in clauses)
    assert re.sub(r"[\s\ufeff]", "", kept) == re.sub(r"[\s\ufeff]", "", text)


def test_a_clause_carries_its_heading():
    text = (
        "7. Limitation of Liability\n\n7.1 Neither Acme Inc. nor the U.S. Buyer is liable for any lost profits.\n\n"
        "- 4 -\n\n(a) Exceptions. Fraud is not limited.\n\n“Fees” means the sums due.\n\n"
        "## 8. Notices\n\nWrite to us.\n\n"
        "9.\xa0Governing\xa0law\n\n30\n\n10. Ohio courts shall decide."
    )
    assert [(text[clause.start : clause.end][:9], clause.heading) for clause in split_clauses(text)] == [
        ("7. Limita", "Limitation of Liability"),
        ("7.1 Neith", "Limitation of Liability"),
        ("(a) Excep", "Limitation of Liability: Exceptions"),
        ("“Fees” me", "Definition of Fees"),
        ("## 8. Not", "Notices"),
        ("Write to ", "Notices"),
        ("9.\xa0Govern", "Governing law"),
        ("30", "Governing law"),
        ("10. Ohio ", ""),
    ]


@pytest.mark.parametrize("kind", [np.float32, np.float16, np.uint8, np.int8])
@pytest.mark.parametrize("raw", [True, False])
def test_a_table_is_read_however_onnx_stored_it(tmp_path, kind, raw):
    table = np.arange(-3, 3).reshape(2, 3).astype(kind)
    code = onnx.helper.np_dtype_to_tensor_dtype(table.dtype)
    stored = onnx.helper.make_tensor("words", code, table.shape, table.tobytes() if raw else table.ravel(), raw)
    scale = onnx.numpy_helper.from_array(np.array(0.5), "words_scale")
    onnx.save(onnx.helper.make_model(onnx.helper.make_graph([], "g", [], [], [scale, stored])), tmp_path / "m.onnx")
    assert read_table(tmp_path / "m.onnx", "words").tolist() == table.tolist()


def test_an_analysed_contract_survives_storage():
    contract = analyse("é.txt", next(iter(CONTRACTS.values())))
    copy = unpacked(Contract, packed(contract))
    assert (copy.name, copy.text, copy.headings, copy.words) == (
        contract.name,
        contract.text,
        contract.headings,
        contract.words,
    )
    assert np.array_equal(copy.shape, contract.shape)
    assert (copy.features != contract.features).nnz == 0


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


def test_neural_parts_read_only_the_best_candidates_of_unsure_questions():
    contract, read = analyse("a", "\n\n".join(f"the clause called {word}" for word in "abcd")), []

    def part(pairs):
        read.extend(pairs)
        return np.array([[clause.endswith("b")] for _, clause in pairs], float)

    unsure = Scored(Query("unsure", *[None] * 7), contract, np.arange(4), np.array([1.0, 0.5, 0, -1]), 0.1, None)
    sure = unsure._replace(query=unsure.query._replace(text="sure"), certainty=0.95)
    moved, kept = Blend(["part"], 3, 0.8, np.array([0.0, 2]))([unsure, sure], {"part": part})
    assert np.argsort(-moved.logits).tolist() == [1, 0, 2, 3]
    assert kept is sure
    assert read == [("unsure", f"the clause called {word}") for word in "abc"]


def test_absence_is_borrowed_only_where_the_category_is_empty():
    def labelled(source, asked):
        reading = Reading(source)
        for name in "abcde"[: 4 + (source == "own")]:
            reading.add_document(name, f"contract {name}")
        for key, question, name in asked:
            reading.add_question("", key, question, document=name * (source == "own"))
            reading.add_evidence("", key, name, (0, 3))
        return reading.finish()

    own = labelled("own", [("1", "Any cap?", "a"), ("2", "Any cap?", "b"), ("3", "Unrelated?", "c")])
    exhaustive = labelled("cuad", [("Cap", "Cap", "a"), ("Cap", "Cap", "b"), ("Law", "Law", "d")])
    found = absent_questions({"train": own}, exhaustive)["train"]
    assert list(rows(found, "document_id", "text")) == [("own:c", "Any cap?"), ("own:d", "Any cap?")]


def test_the_mini_benchmark_keeps_its_documents_and_their_copies_from_training(tmp_path):
    labelled, _ = read_source(write_zip(tmp_path / "set.zip", sample_as_legalbench()), "legalbench_rag")
    chosen = mini.select(labelled, "source", 7)
    assert chosen.questions.groupby("domain").size().tolist() == [7, 7, 7]
    assert len(chosen.documents) == 6
    documents = labelled.documents.copy()
    other = documents.index[~documents["name"].isin(chosen.documents["name"])][0]
    documents.loc[other, "text"] = chosen.documents["text"].iloc[0].upper()
    rest = mini.without(replace(labelled, documents=documents), chosen, 0.8)
    assert len(rest.documents) == 18 - 6 - 1
    assert set(rest.evidence["document_id"]) == set(rest.documents["document_id"])


def test_no_rewording_is_in_two_sets():
    train, validation, test = (
        {" ".join(words(text)) for own in read_yaml(ROOT / "wordings" / f"{name}.yaml").values() for text in own}
        for name in ("train", "validation", "test")
    )
    assert min(len(train), len(validation), len(test)) > 300
    assert len(train | validation | test) == len(train) + len(validation) + len(test)


MARKER = "zyxquorvath"
MARKUP = "<script>alert(1)</script>"


@pytest.fixture(scope="module")
def own_project(tmp_path_factory, tiny_models):
    """A new project's whole run, with a marker in every file name and contract, and some labels of absence."""
    project = tmp_path_factory.mktemp("own")
    create_project(project, sample=True)
    use_tiny_models(project, tiny_models)
    folder = project / "inputs" / "contracts"
    for file in list((folder / "documents").iterdir()):
        file.with_name(f"{MARKER} {file.name}").write_text(file.read_text().replace("\n\n", f" {MARKER} {MARKUP}\n\n"))
        file.unlink()
    header, *labels = csv.reader((folder / "labels.csv").read_text().splitlines())
    asked = {(name, question) for name, question, _ in labels}
    common = ["Can a party terminate for convenience?", "How long is my data kept?"]
    labels += [[name, question, ""] for name in CONTRACTS for question in common if (name, question) not in asked]
    with (folder / "labels.csv").open("w", newline="") as file:
        csv.writer(file).writerows([header, *([f"{MARKER} {name}", *rest] for name, *rest in labels)])
    set_params(project / "params.yaml", {"reranker.cpu.encoder.int8_on_cpu": False})
    run_every_stage(project, {})
    return project


def test_nothing_of_the_contracts_reaches_git_or_a_release(own_project):
    tracked = shell(own_project, "git", "ls-files", "-z", "--others", "--exclude-standard").stdout.split("\0")[:-1]
    files = {name: (own_project / name).read_bytes() for name in tracked}
    for name in ("reranker", "colbert", "full"):
        files |= {
            f"{name}/{key}": data for key, data in folder_files(own_project / "models" / name / "release").items()
        }
    assert {"metrics/contracts/full.json", "full/full.safetensors", "colbert/README.md"} <= files.keys()
    assert [name for name, data in files.items() if MARKER in name or MARKER.encode() in data.lower()] == []


def test_the_report_shows_misses_and_keeps_markup_as_text(own_project):
    page = (own_project / "reports" / "report.html").read_text()
    assert MARKER in page
    assert "&lt;script&gt;" in page
    assert "<script" not in page
    assert "http" not in page.replace("http-equiv", "")
    assert "may be chance" in page


def test_a_release_of_full_is_searched_and_stated_absence_is_used(own_project):
    contracts = Contracts(own_project / "inputs/contracts/documents", model=own_project / "models/full/release")
    hits = contracts.search("How long is my data kept?", top_k=4)
    assert [hit.text for hit in hits] == [contracts.text(hit.document)[hit.start : hit.end] for hit in hits]
    assert read_json(own_project / "metrics/full/absent.json")["train"]["topics"] == 2


def test_the_unseen_test_hides_each_topic_from_all_that_is_fitted(own_project, monkeypatch):
    fitted, tested = [], []

    def fit(training, held_out, *rest):
        fitted.append({case.topic for case in [*training, *held_out]})
        return fitting.fit_model(training, held_out, *rest)

    def search(searcher, cases, real=evaluate_unseen.search):
        tested.append((len(fitted) - 1, {case.topic for case in cases}, len(searcher.model.first_stage.topics.sizes)))
        return real(searcher, cases)

    monkeypatch.chdir(own_project)
    monkeypatch.setattr(evaluate_unseen, "fit_model", fit)
    monkeypatch.setattr(evaluate_unseen, "search", search)
    before = digest(Path("data/full/results/unseen.parquet"))
    evaluate_unseen.main()
    assert any(topics for _, topics, _ in tested)
    assert not any(topics & fitted[fold] for fold, topics, _ in tested)
    assert all(count < read_json(Path("metrics/full/training.json"))["topics"] for _, _, count in tested)
    assert digest(Path("data/full/results/unseen.parquet")) == before


def test_full_fits_when_no_question_recurs(own_project, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(own_project, tmp_path / "copy"))
    set_params(Path("params.yaml"), {"full.fit.first_stage.experts.min_documents": 99})
    run_stages(["train_full", "evaluate_full", "evaluate_unseen"])
    assert read_json(Path("metrics/full/training.json"))["topics"] == 0
    assert read_json(Path("metrics/full/training.json"))["validation"]["ndcg@10"] > 0.3
