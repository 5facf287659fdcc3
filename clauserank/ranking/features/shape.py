"""What a clause looks like, and where it stands, whatever the question."""

from collections.abc import Iterator

import numpy as np

from clauserank.ranking.features.signals import Feature, Signals


def features(signals: Signals) -> Iterator[Feature]:
    contract, candidates = signals.contract, signals.candidates
    texts, sections = [contract.clause(index) for index in candidates], contract.sections[candidates]
    shapes = {
        "characters": [len(text) for text in texts],
        "position": candidates / len(contract),
        "contract_clauses": np.full(len(candidates), len(contract)),
        "index_in_paragraph": candidates - contract.paragraph_starts[contract.paragraphs[candidates]],
        "index_in_section": candidates - contract.section_starts[sections],
        "section_clauses": np.bincount(contract.sections)[sections],
        "share_of_numbers": contract.numbers[candidates] / np.maximum(contract.lengths[candidates], 1),
        "starts_lower_case": [text[0].islower() for text in texts],
        "last_mark": [".;:".find(text[-1]) for text in texts],
        "title_case": [text.istitle() or text.isupper() for text in texts],
    }
    return (Feature(name, np.asarray(values), monotone=False) for name, values in shapes.items())
