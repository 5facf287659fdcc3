"""What each neural part adds to the first stage, and what it costs, on validation contracts."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from scipy.special import expit

from clauserank.core.tables import Collection
from clauserank.evaluation.measures import evaluate
from clauserank.full.fitting.first_stage import MODES, Rehearsal
from clauserank.full.fitting.model import fit_blend
from clauserank.full.search.first_stage import Scored
from clauserank.full.search.parts import Part
from clauserank.full.settings import BlendSettings
from clauserank.full.testing.runs import window_run
from clauserank.windows import Pair

MEASURE = "ndcg@10"


def remembering(part: Part) -> Part:
    """Scores no pair twice."""
    known: dict[Pair, np.ndarray] = {}

    def score(pairs: Sequence[Pair]) -> np.ndarray:
        if new := [pair for pair in dict.fromkeys(pairs) if pair not in known]:
            known.update(zip(new, part(new), strict=True))
        return np.array([known[pair] for pair in pairs])

    return score


def ablate(
    rehearsed: Sequence[tuple[Rehearsal, Scored]],
    collection: Collection,
    parts: Mapping[str, Part],
    settings: BlendSettings,
    modes: Sequence[str] = MODES,
) -> dict[str, float]:
    """One row of the table. Each half of the contracts is scored by a blend that was fitted on the other half."""
    rehearsed = [(item, scored) for item, scored in rehearsed if item.mode in modes and len(item.case.places)]
    contracts = dict.fromkeys(item.case.contract for item, _ in rehearsed)
    half = {contract: number % 2 for number, contract in enumerate(contracts)}
    answers: list[tuple[Rehearsal, Scored]] = []
    pairs = dict.fromkeys(modes, 0)
    for held_out in (0, 1):
        own, other = (
            [pair for pair in rehearsed if half[pair[0].case.contract] == side] for side in (held_out, 1 - held_out)
        )
        blend = fit_blend([(item.case, scored) for item, scored in other], parts, settings)
        answers += zip((item for item, _ in own), blend([scored for _, scored in own], parts), strict=True)
        for item, scored in own:
            pairs[item.mode] += blend.is_needed(scored) * len(blend.best(scored)) * len(parts)

    row = {}
    for mode in modes:
        found = [(item.case, scored) for item, scored in answers if item.mode == mode]
        if found:
            run = window_run(collection, ((c.question_id, c.contract, s.places, expit(s.logits)) for c, s in found))
            asked = collection.questions["question_id"].isin([case.question_id for case, _ in found])
            row[f"{mode}_{MEASURE}"] = evaluate(run, collection, collection.questions[asked], [MEASURE])["value"].mean()
            row[f"{mode}_pairs"] = pairs[mode] / len(found)
    return row


def ablation_table(rows: Mapping[str, Mapping[str, float]]) -> pd.DataFrame:
    columns = [f"{mode}_{figure}" for figure in (MEASURE, "pairs") for mode in MODES]
    return pd.DataFrame([{"parts": name, **row} for name, row in rows.items()], columns=["parts", *columns])
