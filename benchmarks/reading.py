"""Reading real contracts: their section numbers, the same clauses from each format, the time of a PDF, and OCR."""

import re
import time
from bisect import bisect_right
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import pypdfium2
from rapidfuzz.fuzz import partial_ratio

from benchmarks import converting
from benchmarks.against_peers import BACKENDS_PYTHON
from benchmarks.contract_questions import Labelled, read_split
from benchmarks.measuring import Row, Run, side
from clauserank import Contracts
from clauserank.core.workers import cores
from clauserank.documents.formats import read_document
from clauserank.ranking.contract import Contract, analyse

CONVERTED = 20
# A text is its evidence if one lies in the other but for this share of the letters.
_MISREAD = 0.15


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower())


def _clauses(contract: Contract) -> list[str]:
    return [_letters(contract.readable(index)) for index in range(len(contract))]


def _sections(split: str) -> Row:
    contracts, right, start = read_split(split), [], time.perf_counter()
    for name, text, questions in contracts:
        contract = analyse(name, text)
        for question in (question for question in questions if question.get("section")):
            cited = contract.citation(min(bisect_right(contract.ends, question["spans"][0][0]), len(contract) - 1))
            right.append(re.findall(r"\w+", cited.lower()) == re.findall(r"\w+", question["section"].lower()))
    quality = f"{sum(right)} of {len(right)} sections right ({sum(right) / len(right):.1%})"
    return Row(
        "Outline", f"{len(contracts)} {split} contracts", Run(time.perf_counter() - start, 0, None), quality=quality
    )


def _formats(contracts: list[Labelled]) -> Iterator[Row]:
    """Against the same paragraphs as plain text; and against the filing, whose own lines and pages are gone."""
    texts = [contract.text for contract in contracts]
    references = [["\n\n".join(converting.paragraphs(text)) for text in texts], texts]
    for name, convert in (("a.docx", converting.as_docx), ("a.pdf", converting.as_pdf)):
        files, start = list(map(convert, texts)), time.perf_counter()
        found = [set(_clauses(analyse(name, read_document(name, file).text))) for file in files]
        run, shares = Run(time.perf_counter() - start, 0, None), []
        for reference in references:
            kept = [
                [clause in own for clause in _clauses(analyse(name, text))]
                for text, own in zip(reference, found, strict=True)
            ]
            shares.append(sum(chain(*kept)) / sum(map(len, kept)))
        quality = "{:.1%} of the text's clauses; {:.1%} of the filing's".format(*shares)
        yield Row(f"Clauses of {name[2:].upper()}", f"{len(files)} contracts", run, quality=quality)


def reading(scratch: Path) -> Iterator[Row]:
    yield from map(_sections, ("validation", "test"))
    yield from _formats((contracts := read_split("test"))[:CONVERTED])
    whole = pypdfium2.PdfDocument(converting.as_pdf("\n\n".join(contract.text for contract in contracts)))
    for count, times in ((10, 1), (100, 1), (100, 10)):
        pdf = pypdfium2.PdfDocument.new()
        pdf.import_pages(whole, list(range(count)) * times)
        pdf.save(file := scratch / "contract.pdf")
        ours = side("ours.read_pdf", file=file)
        peers = (side("stock.read_pdf", BACKENDS_PYTHON, file=file, workers=workers) for workers in (1, cores()))
        peer = min(peers, key=lambda run: run.result["seconds"])
        heads = " / ".join(str(run.result["value"].count("Execution Version Confidential")) for run in (ours, peer))
        timed = ours.part(ours.result), "pdftext", peer.part(peer.result)
        yield Row("Reading a PDF", f"{count * times:,} pages", *timed, f"{heads} running heads left")


def _found(file: Path, contract: Labelled) -> int:
    """For how many of the questions the first hit is evidence."""
    answers = Contracts(file).search_many([question["question"] for question in contract.questions], 1)
    pairs = zip(contract.questions, answers, strict=True)
    return sum(
        any(
            partial_ratio(_letters(hit.text), _letters(contract.text[slice(*span)])) > 100 * (1 - _MISREAD)
            for span in question["spans"]
        )
        for question, [hit] in pairs
    )


def ocr(scratch: Path) -> Iterator[Row]:
    contracts, in_text, in_scan, pages, seconds = read_split("test")[:CONVERTED], 0, 0, 0, 0.0
    for contract in contracts:
        (scratch / "a.txt").write_text(contract.text, encoding="utf-8")
        (scratch / "a.pdf").write_bytes(scan := converting.as_scan(converting.as_pdf(contract.text)))
        in_text, pages = in_text + _found(scratch / "a.txt", contract), pages + len(pypdfium2.PdfDocument(scan))
        start = time.perf_counter()
        in_scan += _found(scratch / "a.pdf", contract)
        seconds += time.perf_counter() - start
    asked = sum(len(contract.questions) for contract in contracts)
    quality = f"First hit right for {in_scan} of {asked} questions; {in_text} in the text"
    yield Row("OCR", f"{len(contracts)} contracts, {pages} pages", Run(seconds, 0, None), quality=quality)
