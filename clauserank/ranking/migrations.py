"""Bringing the stored fields of an older `full` model to the current format."""

from typing import Any

import numpy as np

_RENAMED_IN_2 = {
    "first_stage.topics.": "first_stage.types.",
    "first_stage.trees": "first_stage.ranker.text",
    "blend.parts": "blend.rescorers",
    "blend.weights": "blend.change.weights",
    "finder.weights": "finder.match.weights",
}
_SIGNALS = ("asked_type", "bm25", "similar", "headed")
_COMPARISONS = "score below_best rank previous next best_before best_after mean_around"
_COMPARISONS += " paragraph_best section_best section_mean"
# Version 1 knew features only by their position.
_FEATURES_IN_1 = {
    "first_stage.ranker": f"""
        match.any_type match.heading_exact match.heading_similar match.lead_exact match.lead_similar
        match.heading_covered match.expert_logit match.phrases
        {" ".join(f"context.{signal}_{name}" for signal in _SIGNALS for name in _COMPARISONS.split())}
        shape.characters shape.position shape.contract_clauses shape.index_in_paragraph shape.index_in_section
        shape.section_clauses shape.share_of_numbers shape.starts_lower_case shape.last_mark shape.title_case
        {" ".join(f"context.{signal}_distance" for signal in _SIGNALS)}
        question.best_of_type question.certainty question.usual_size""",
    "first_stage.certainty": "log_odds logit like_typical like_original exact",
    "blend.change": "first_stage late_interaction.maxsim late_interaction.cosine",
    "finder.match": "in_body body_count in_opening in_file inside_file_name phrase_in_opening phrase_in_file suits",
    "presence": "best_logit best_logit_if_certain certainty best_expert_if_certain prior_if_certain",
}


def migrated(fields: dict[str, Any], version: int) -> dict[str, Any]:
    for step in (_from_version_1, _from_version_2)[version - 1 :]:
        fields = step(fields)
    return fields


def _from_version_1(fields: dict[str, Any]) -> dict[str, Any]:
    for old, new in _RENAMED_IN_2.items():
        fields = {name.replace(old, new): value for name, value in fields.items()}
    fields |= {f"{model}.features": names.split() for model, names in _FEATURES_IN_1.items()}
    fields |= {"blend.change.bias": np.array(0.0), "finder.match.bias": np.array(0.0)}
    return fields | ({} if fields["blend.rescorers"] else {"blend.change.features": []})


def _from_version_2(fields: dict[str, Any]) -> dict[str, Any]:
    """Its trees answered every question, so it has no use for a general ranker."""
    unused = {"features": ["bm25"], "weights": np.zeros(1), "bias": np.array(0.0)}
    parts = "shortlist", "order", "presence", "score"
    fields |= {f"general.{part}.{name}": value for part in parts for name, value in unused.items()}
    fields |= {"general.max_certainty": 0.0, "general.depth": 0, "general.usual_likeness": 0.0}
    return fields | ({} if fields["blend.rescorers"] else {"blend.max_certainty": 0.0})
