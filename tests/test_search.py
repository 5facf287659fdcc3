"""Search with the shipped model. Its 23 MB encoder is the tests' only download."""

import csv
import json
import subprocess
import sys

import openpyxl
import pytest
from huggingface_hub.constants import HF_HUB_CACHE

from clauserank import ClauseRankError, Contracts
from clauserank.core.files import folder_digests, read_json
from clauserank.index.models import SHIPPED
from tests.data import CONTRACTS, LABELS, ROOT
from tests.documents import as_docx, as_html, as_pdf, command
from tests.fake_hub import Handler, serve

SAAS = "cloudthistle-harrowpine-saas.txt"
LAW = "Which state's laws apply?"


pytestmark = pytest.mark.usefixtures("online")


def test_the_shipped_model_is_small_and_is_the_pipelines_output():
    assert sum(file.stat().st_size for file in SHIPPED.iterdir()) <= 3_000_000
    assert folder_digests(SHIPPED) == read_json(ROOT / "metrics/full/shipped.json")


def test_it_finds_most_of_the_samples_evidence_without_training_on_it(folder):
    questions = sorted({question for _, question, _ in LABELS})
    review = Contracts(folder).review(questions)
    best = [(review[name][questions.index(question)].text, quote) for name, question, quote in LABELS]
    assert sum(text in quote or quote in text for text, quote in best) >= 0.55 * len(best)


@pytest.mark.parametrize(("suffix", "convert"), [(".pdf", as_pdf), (".docx", as_docx), (".html", as_html)])
def test_every_format_gives_the_same_clause(tmp_path, suffix, convert):
    text = f"{CONTRACTS[SAAS]}\n\n19. Insurance\n\nThe Provider shall carry cyber insurance of at least $2,000,000."
    (file := tmp_path / f"a{suffix}").write_bytes(convert(text))
    contracts = Contracts(file)
    hit = contracts.search("What insurance is required?")[0]
    assert " ".join(hit.text.split()).endswith("of at least $2,000,000.")
    assert hit.text == contracts.text(file.name)[hit.start : hit.end]
    assert (hit.heading, hit.probably_absent) == ("Insurance", False)
    assert hit.page > 3 if suffix == ".pdf" else hit.page is None


def test_a_named_contract_is_searched_alone_and_otherwise_all_are(folder):
    contracts = Contracts(folder)
    assert {hit.document for hit in contracts.search("In the Harrowpine agreement, is liability capped?", 3)} == {SAAS}
    assert len({hit.document for hit in contracts.search("Is liability capped?", 4)}) >= 3


def test_naming_a_contract_that_is_not_there_is_pointed_out(folder):
    assert (
        "No contract here is called" in command("search", folder, "Under the Zorblax agreement, is there a cap?").stderr
    )


def test_an_absent_clause_is_called_so(folder):
    result = command("search", folder / SAAS, "Is there a most favored nation clause?")
    assert "Probably absent" in result.stdout


def test_json_lines_come_best_first_and_bad_files_show_in_the_exit_status(folder, tmp_path):
    (folder / "broken.pdf").write_bytes(b"%PDF")
    (folder / "old.doc").write_bytes(b"old")
    (tmp_path / "questions.txt").write_text(f"{LAW}\n\nCan I assign it?\n")
    result = command("search", folder, "--questions", tmp_path / "questions.txt", "--top-k", 3, "--json")
    hits = [json.loads(line) for line in result.stdout.splitlines()]
    assert [hit["question"] for hit in hits] == [LAW] * 3 + ["Can I assign it?"] * 3
    assert hits[0]["score"] >= hits[1]["score"] >= hits[2]["score"]
    assert all(CONTRACTS[hit["document"]][hit["start"] : hit["end"]] == hit["text"] for hit in hits)
    assert result.exit_code == 3
    assert "broken.pdf: it is not a readable PDF" in result.stderr
    assert "old.doc" in result.stderr


@pytest.mark.parametrize(("question", "message"), [("?", "has no words"), ("a" * 5001, "longer than the limit")])
def test_a_bad_question_is_refused(folder, question, message):
    with pytest.raises(ClauseRankError, match=message):
        Contracts(folder / SAAS).search(question)


def test_contract_text_stays_text_in_the_terminal_and_in_spreadsheets(tmp_path):
    (folder := tmp_path / "in").mkdir()
    (folder / "=cmd.txt").write_text("=SUM(A1) [bold]Ohio law[/bold] governs \x1b[2J this <script> agreement.")
    (folder / "empty.txt").touch()
    (questions := tmp_path / "questions.txt").write_text(LAW)
    shown = "=SUM(A1) [bold]Ohio law[/bold] governs \\x1b[2J this <script> agreement."
    assert shown in command("search", folder, LAW).stdout

    for name in ("table.csv", "table.xlsx"):
        assert command("review", folder, tmp_path / name, "--questions", questions).exit_code == 3
    _, row, unread = csv.reader((tmp_path / "table.csv").read_text(encoding="utf-8-sig").splitlines())
    assert row[:2] == ["'=cmd.txt", f"'{shown}"]
    assert unread == ["empty.txt", "", "", "", "it is empty"]
    cells = openpyxl.load_workbook(tmp_path / "table.xlsx").active[2]
    assert [(cell.value, cell.data_type) for cell in cells[:2]] == [("=cmd.txt", "s"), (shown, "s")]
    assert "pass --overwrite" in str(command("review", folder, tmp_path / "table.csv").exception)


@pytest.mark.parametrize("name", ["table.csv", "table.xlsx"])
def test_only_its_owner_can_read_a_review_table(folder, tmp_path, name):
    file = tmp_path / name
    for before, after in ((None, 0o600), (0o644, 0o600), (0o400, 0o400)):
        if before:
            file.chmod(before)
        assert command("review", folder / SAAS, file, "--overwrite").exit_code == 0
        assert file.stat().st_mode & 0o777 == after


def test_search_needs_no_training_stack_and_with_a_warm_cache_sends_nothing(folder, tmp_path):
    Contracts(folder / SAAS)
    blocked = "dvc torch pandas pyarrow sklearn lightgbm transformers jinja2 ruamel rapidfuzz requests"
    script = f"""
import sys
sys.modules.update(dict.fromkeys({blocked!r}.split()))
sys.addaudithook(lambda event, _: event in ("socket.connect", "socket.getaddrinfo") and print(event))
from clauserank import Contracts
print(len(Contracts(sys.argv[2]).search(sys.argv[3])))
from clauserank.cli import main
main()
"""
    (home := tmp_path / "home").mkdir()
    # ONNX Runtime keeps its device id and its queue of events under the home folder, except in CI.
    environment = {"HOME": str(home), "HF_HUB_CACHE": HF_HUB_CACHE, "OMP_NUM_THREADS": "auto"}
    with serve(Handler) as hub:
        options = {"env": environment | {"HF_ENDPOINT": hub.url}, "capture_output": True, "text": True, "cwd": ROOT}
        done = subprocess.run([sys.executable, "-c", script, "search", folder, "Who feeds the goats?"], **options)
    assert done.returncode == 0, done.stderr
    assert done.stdout == f"5\n{command('search', folder, 'Who feeds the goats?').stdout}"
    assert "confidence" in done.stdout
    assert list(home.rglob("*")) == []
