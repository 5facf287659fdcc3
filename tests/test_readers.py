import json
import unicodedata

import pytest

from clauserank.core.errors import ClauseRankError
from clauserank.data.tables import rows
from tests.data import CLAUSES, SAMPLE, cuad_files, jsonl, quoted, read_source, write_mleb, write_zip


def benchmark(*snippets):
    tests = [
        {"query": f"Question {number}?", "snippets": [{"file_path": path, "span": span, "answer": answer}]}
        for number, (path, span, answer) in enumerate(snippets, 1)
    ]
    return json.dumps({"tests": tests})


def test_the_sample_is_valid():
    assert read_source(SAMPLE, "labels")[1]["questions"] == 92
    assert read_source(CLAUSES, "beir")[1]["valid_spans"] == 24 * 72


def test_offsets_keep_the_byte_order_mark_and_count_a_line_end_once(tmp_path):
    files = {
        unicodedata.normalize("NFD", "corpus/m/café|a: .txt"): "\ufeffOne.\r\nTwo.\r\n",
        "benchmarks/m.json": benchmark(("m/café|a: .txt", [6, 10], "Two.")),
        "/": "",
        "notes.txt": "not a document",
    }
    labelled, counts = read_source(write_zip(tmp_path / "set.zip", files), "legalbench_rag")
    assert quoted(labelled) == [("m:000001", "Two.")]
    assert counts == {"documents": 1, "questions": 1, "spans": 1, "valid_spans": 1}


def test_every_bad_span_is_reported_at_once(tmp_path):
    snippets = (
        ("d/a.txt", [0, 4], "Rent"),
        ("d/a.txt", [1, 5], "Rent"),
        ("d/a.txt", [0, 99], "x"),
        ("d/b.txt", [0, 1], "x"),
    )
    files = {"corpus/d/a.txt": "Rent is due.", "benchmarks/d.json": benchmark(*snippets), "benchmarks/e.json": "{"}
    with pytest.raises(ClauseRankError) as error:
        read_source(write_zip(tmp_path / "set.zip", files), "legalbench_rag")
    heading, *faults = str(error.value).splitlines()
    assert heading == "4 faults in source:"
    assert faults[0].endswith("d.json, question 2 ('Question 2?'): d/a.txt [1, 5]: expected 'Rent', found 'ent '")
    assert "has 12 characters" in faults[1]
    assert "no document 'd/b.txt'" in faults[2]
    assert "e.json: not valid JSON" in faults[3]


def read_beir(tmp_path, test, **other_files):
    files = {
        "set/corpus.jsonl": jsonl({"a": "Sold as is.", "b": "No liability."}),
        "set/queries.jsonl": jsonl({'"as is", or/and': "as is", "cap": "cap"}),
        "set/qrels/test.tsv": test,
    }
    files |= {f"set/qrels/{name}.tsv": text for name, text in other_files.items()}
    return read_source(write_zip(tmp_path / "set.zip", files), "beir")[0]


@pytest.mark.parametrize(
    "qrels",
    [
        'query-id\tcorpus-id\tscore\r\n"""as is"", or/and"\ta\t3\r\ncap\tb\t0\r\n',
        '\ufeffQuery-ID;Corpus ID;SCORE\n"""as is"", or/and";a;3,0\n;;\n\ncap; b ;0\n',
        'Judgements\n\nscore,notes,corpus_id,query_id\n3.0,,a,"""as is"", or/and"\n0,x,b,cap',
    ],
)
def test_qrels_read_the_same_however_they_were_saved(tmp_path, qrels):
    found = list(rows(read_beir(tmp_path, qrels).evidence, "question_id", "document_id", "grade"))
    assert found == [('source:"as is", or/and', "source:a", 3), ("source:cap", "source:b", 0)]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("cap\tc\t1", "row 3: there is no document 'c'"),
        ("cop\ta\t1", "row 3: there is no query 'cop'"),
        ("cap\tb\t0.5", "row 3: the score must be a whole number"),
        ("cap\tb", "row 3: the score must be a whole number"),
        ("cap\ta\t2", "row 3: 'a' already has another score"),
        ("cap\tb\t1\t2", "row 3 has more cells"),
    ],
)
def test_a_bad_judgement_is_named(tmp_path, row, message):
    with pytest.raises(ClauseRankError, match=f"qrels/test.tsv. {message}"):
        read_beir(tmp_path, f"query-id\tcorpus-id\tscore\ncap\ta\t1\n{row}\n")


def test_a_query_cannot_be_in_two_splits(tmp_path):
    qrels = "query-id\tcorpus-id\tscore\ncap\ta\t1\n"
    with pytest.raises(ClauseRankError, match="in both test and train"):
        read_beir(tmp_path, qrels, train=qrels)


def test_cuad_quotes_are_located_or_reported(tmp_path):
    contracts = {"A_B_s Café.txt": "Acme pays. No poaching, ever, of staff. Acme sells."}
    name = unicodedata.normalize("NFD", "A&B's Café .PDF'")
    quotes = {"Parties": ["Acme"], "No-Solicit": ["No poaching<omitted> of staff."], "Fees": ["Acme pays."]}
    labelled, counts = read_source(write_zip(tmp_path / "set.zip", cuad_files(contracts, {name: quotes})), "cuad")
    assert quoted(labelled) == [
        ("Fees", "Acme pays."),
        ("No-Solicit", "No poaching"),
        ("No-Solicit", "of staff."),
        ("Parties", "Acme"),
    ]
    assert counts["quotes"] == 3
    assert (
        counts["quotes_in_pieces"] == counts["quotes_verbatim_once"] == counts["quotes_verbatim_first_of_several"] == 1
    )
    with pytest.raises(ClauseRankError, match=r"row 2, Fees: .* does not hold 'Zeta'"):
        read_source(write_zip(tmp_path / "bad.zip", cuad_files(contracts, {name: {"Fees": ["Zeta"]}})), "cuad")


def test_mleb_loads_through_datasets(tmp_path):
    labelled, _ = read_source(write_mleb(tmp_path), "mleb")
    assert quoted(labelled) == [("q1", "Rent is due on the first day."), ("q2", "Disputes go to arbitration.")]
    assert set(labelled.questions["split"]) == {"test"}
