"""Each signal's score of a clause, beside those of its neighbours, its paragraph, its section and the best clause."""

from collections.abc import Iterator

import numpy as np

from clauserank.ranking.features.signals import Feature, Signals


def features(signals: Signals) -> Iterator[Feature]:
    contract, candidates = signals.contract, signals.candidates
    paragraphs, sections = contract.paragraphs[candidates], contract.sections[candidates]
    for signal, scores in signals.scores.items():
        relative = scores - scores.max()
        around = np.pad(relative, 3, constant_values=relative.min())[candidates[:, None] + np.arange(7)]
        compared = {
            "score": scores[candidates],
            "below_best": relative[candidates],
            "rank": -np.searchsorted(np.sort(-scores), -scores[candidates]),
            "previous": around[:, 2],
            "next": around[:, 4],
            "best_before": around[:, :3].max(axis=1),
            "best_after": around[:, 4:].max(axis=1),
            "mean_around": around.mean(axis=1),
            "paragraph_best": np.maximum.reduceat(relative, contract.paragraph_starts)[paragraphs],
            "section_best": np.maximum.reduceat(relative, contract.section_starts)[sections],
            "section_mean": (np.bincount(contract.sections, relative) / np.bincount(contract.sections))[sections],
        }
        yield from (Feature(f"{signal}_{name}", values) for name, values in compared.items())
        yield Feature(f"{signal}_distance", np.clip(candidates - scores.argmax(), -30, 30), monotone=False)
