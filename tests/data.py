"""Small labelled sets, as tables and as the files of each layout."""

import csv
import io
import json
import zipfile
from collections import defaultdict
from pathlib import Path

import clauserank
from clauserank.core.files import write_text
from clauserank.data.bundle import open_bundle
from clauserank.data.passages import judge
from clauserank.data.reading import Reading, read
from clauserank.data.tables import PASSAGES, Collection, rows

ROOT = Path(clauserank.__file__).parent.parent
SAMPLE = ROOT / "clauserank" / "sample" / "contracts"
CLAUSES = ROOT / "tests" / "fixtures" / "clauses"
FORMAT_1 = ROOT / "tests" / "fixtures" / "format_1"
CONTRACTS = {file.name: file.read_text(encoding="utf-8") for file in sorted((SAMPLE / "documents").iterdir())}
LABELS = list(csv.reader((SAMPLE / "labels.csv").read_text(encoding="utf-8").splitlines()))[1:]


def read_source(path, reader, name="source"):
    reading = Reading(name)
    with open_bundle(path) as bundle:
        return read(bundle, reader, reading), reading.counts


def quoted(labelled):
    text = dict(rows(labelled.documents, "document_id", "text"))
    spans = rows(labelled.evidence, "question_id", "document_id", "start", "end")
    return [(question.partition(":")[2], text[document][start:end]) for question, document, start, end in spans]


def write_zip(path, files):
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def folder_files(folder):
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def jsonl(texts):
    return "".join(json.dumps({"_id": key, "text": text}) + "\n" for key, text in texts.items())


def graded_collection(passages, grades, judged_only=False):
    """Whole passages {id: text} and grades {question: {id: grade}}. Ids come out as `s:ID` and `s:ID#0`."""
    reading = Reading("s", judged_only)
    for name, text in passages.items():
        reading.add_document(name, text, is_passage=True)
    for question, judged in grades.items():
        reading.add_question("", question, question, split="train")
        for name, grade in judged.items():
            reading.add_evidence("", question, name, (0, len(passages[name])), grade=grade)
    labelled = reading.finish()
    table = PASSAGES.frame((f"s:{name}#0", f"s:{name}", 0, len(text), "") for name, text in passages.items())
    return Collection(labelled, table, judge(table, labelled.evidence))


def cuad_files(contracts, labels):
    """`labels` maps a CSV file name to {category: quotes}."""
    categories = list(dict.fromkeys(category for quotes in labels.values() for category in quotes))
    table = io.StringIO()
    writer = csv.writer(table)
    writer.writerow(["Filename", *(column for name in categories for column in (name, f"{name}-Answer"))])
    for filename, quotes in labels.items():
        writer.writerow([filename, *(cell for name in categories for cell in (repr(quotes.get(name, [])), "Yes"))])
    readme = "".join(f"\tCategory:\t{name}\r\n\tDescription:\tIs there a {name} clause?\r\n" for name in categories)
    files = {f"CUAD_v1/full_contract_txt/{name}": text for name, text in contracts.items()}
    return files | {"CUAD_v1/master_clauses.csv": table.getvalue(), "CUAD_v1/CUAD_v1_README.txt": readme}


def sample_as_legalbench():
    """The sample's contracts in three domains, with questions that name their contract."""
    paths = {name: f"domain{number % 3}/{name}" for number, name in enumerate(CONTRACTS)}
    tests = defaultdict(lambda: defaultdict(list))
    for name, question, quote in LABELS:
        start, query = CONTRACTS[name].index(quote), f"Consider the {name.split('-')[0].title()} Agreement; {question}"
        snippet = {"file_path": paths[name], "span": [start, start + len(quote)], "answer": quote}
        tests[paths[name].split("/")[0]][query].append(snippet)
    files = {f"corpus/{path}": CONTRACTS[name] for name, path in paths.items()}
    for domain, own in tests.items():
        listed = [{"query": query, "snippets": snippets} for query, snippets in own.items()]
        files[f"benchmarks/{domain}.json"] = json.dumps({"tests": listed})
    return files


def sample_as_cuad():
    """The sample's contracts under other names, with a paragraph quoted for each of three categories."""
    contracts = {f"copy of {name}": text for name, text in CONTRACTS.items()}
    labels = {
        name.replace(".txt", ".pdf"): {
            category: [text.split("\n\n")[place]] for category, place in (("Term", 2), ("Fees", 4), ("Law", -2))
        }
        for name, text in contracts.items()
    }
    return cuad_files(contracts, labels)


def write_contract_questions(folder, archive):
    """Questions on the sample's contracts, reworded enough to be no copies. A last one has no answer."""
    splits = ["train"] * 6 + ["train_whole"] * 2 + ["validation"] * 3 + ["test"] * 2 + ["terms"]
    files, listed, questions = {}, ["document,file,url,sha256"], defaultdict(list)
    for number, (split, (name, text)) in enumerate(zip(splits, CONTRACTS.items(), strict=False)):
        document = f"kind{number % 2}/{number}"
        files[f"{document}.txt"] = text.replace(" the ", " one ").replace(" of ", " on ").replace(" to ", " at ")
        listed.append(f"{document},{document}.txt,,")
        own = [
            (ask, [[text.index(quote), text.index(quote) + len(quote)]]) for file, ask, quote in LABELS if file == name
        ]
        for place, (ask, spans) in enumerate([*own, ("Who feeds the goats?", [])]):
            row = {"document": document, "question": f"{ask} {number}", "style": ("lay", "lawyer")[place % 2]}
            questions[split].append(json.dumps(row | {"spans": spans}))
    write_zip(archive, files)
    for name, lines in {"documents.csv": listed, **{f"{key}.jsonl": own for key, own in questions.items()}}.items():
        write_text(folder / name, "\n".join(lines))


def write_mleb(folder):
    """The Hub data set's layout: three configs, declared in its README."""
    corpus = {"p1": "Rent is due on the first day.", "p2": "Disputes go to arbitration.", "p3": "Keep it secret."}
    write_text(folder / "corpus.jsonl", jsonl(corpus))
    write_text(folder / "queries.jsonl", jsonl({"q1": "A clause on paying rent.", "q2": "A clause on arbitration."}))
    rows = [{"query-id": query, "corpus-id": passage, "score": 1.0} for query, passage in (("q1", "p1"), ("q2", "p2"))]
    write_text(folder / "default.jsonl", "".join(json.dumps(row) + "\n" for row in rows))
    configs = "".join(
        f"- config_name: {config}\n  data_files:\n  - split: {split}\n    path: {config}.jsonl\n"
        for config, split in (("default", "test"), ("corpus", "corpus"), ("queries", "queries"))
    )
    write_text(folder / "README.md", f"---\nconfigs:\n{configs}---\n")
    return folder
