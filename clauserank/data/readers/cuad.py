"""CUAD v1: one question for each of the 41 categories, asked of every contract."""

import ast
import re

from clauserank.core.errors import ClauseRankError
from clauserank.data.bundle import Bundle, normal_name
from clauserank.data.reading import Reading
from clauserank.documents.sheets import column_key, read_columns

# Where the README and the CSV name a category differently.
COLUMN_OF_CATEGORY = {
    "Notice to Terminate Renewal": "Notice Period To Terminate Renewal",
    "Right of First Refusal, Offer or Negotiation (ROFR/ROFO/ROFN)": "Rofr/Rofo/Rofn",
    "Price Restriction": "Price Restrictions",
    "Affiliate IP License-Licensor": "Affiliate License-Licensor",
    "Affiliate IP License-Licensee": "Affiliate License-Licensee",
}


def read(bundle: Bundle, reading: Reading) -> None:
    contracts = _read_contracts(bundle, reading)
    categories = _read_categories(bundle, reading)
    file = bundle.find("master_clauses.csv")
    for line, (filename, *cells) in read_columns(file, bundle.read(file), ["Filename", *categories]):
        contract = contracts.get(_file_key(filename))
        if contract is None:
            reading.faults.append(f"{file}, row {line}: there is no text for {filename!r}")
            continue
        for category, cell in zip(categories, cells, strict=True):
            location = f"{file}, row {line}, {category}"
            for quote in _quotes(cell, location, reading):
                outcome, spans = locate(quote, reading.texts[contract])
                reading.counts.update(["quotes", f"quotes_{outcome}"])
                if not spans:
                    reading.faults.append(f"{location}: {contract} does not hold {quote!r:.120}")
                for span in spans:
                    reading.add_evidence(location, category, contract, span)


def locate(quote: str, text: str) -> tuple[str, list[tuple[int, int]]]:
    """How a quote occurs in the text, and its spans. `<omitted>` joins the pieces of one quote."""
    pieces = [piece.strip() for piece in quote.split("<omitted>") if piece.strip()]
    if not pieces or not all(piece in text for piece in pieces):
        return "missing", []
    spans, position = [], 0
    for piece in pieces:
        start = text.find(piece, position)
        if start < 0:
            start = text.find(piece)
        position = start + len(piece)
        spans.append((start, position))
    if len(pieces) > 1:
        return "in_pieces", spans
    return "verbatim_once" if text.count(pieces[0]) == 1 else "verbatim_first_of_several", spans


def _quotes(cell: str, location: str, reading: Reading) -> list[str]:
    try:
        quotes = ast.literal_eval(cell or "[]")
    except (ValueError, SyntaxError):
        quotes = None
    if isinstance(quotes, list) and all(isinstance(quote, str) for quote in quotes):
        return quotes
    reading.faults.append(f"{location}: not a list of quotes: {cell!r:.80}")
    return []


def _file_key(name: str) -> str:
    """The CSV and the archive disagree on extensions, punctuation and spaces."""
    return column_key(re.sub(r"\.(pdf|txt)\W*$", "", normal_name(name), flags=re.IGNORECASE))


def _read_contracts(bundle: Bundle, reading: Reading) -> dict[str, str]:
    contracts: dict[str, str] = {}
    for path in bundle.files:
        if match := re.search(r"full_contract_txt/(?:.*/)?([^/]+\.txt)$", path):
            # LegalBench-RAG's name for the contract, so that both splits order the contracts alike.
            name = f"cuad/{match[1]}"
            if contracts.setdefault(_file_key(match[1]), name) != name:
                reading.faults.append(f"{path}: its name differs from another contract's only in punctuation")
            reading.add_document(name, bundle.text_with_offsets(path))
    return contracts


def _read_categories(bundle: Bundle, reading: Reading) -> list[str]:
    file = bundle.find("CUAD_v1_README.txt")
    described = re.findall(r"Category:\s*(.+?)\s*\n\s*Description:\s*(.+)", bundle.text(file))
    if not described:
        raise ClauseRankError(f"{bundle.path}: {file} describes no categories")
    columns = [COLUMN_OF_CATEGORY.get(category, category) for category, _ in described]
    for column, (category, description) in zip(columns, described, strict=True):
        reading.add_question(file, column, " ".join(f"{category}: {description}".split()))
    return columns
