"""All features, named `group.feature`. Stored models rely on the names: give a changed feature a new one."""

from clauserank.ranking.features import context, match, question, shape
from clauserank.ranking.features.signals import Feature, Signals

GROUPS = {"match": match, "shape": shape, "context": context, "question": question}


def feature_table(signals: Signals) -> dict[str, Feature]:
    return {f"{name}.{feature.name}": feature for name, group in GROUPS.items() for feature in group.features(signals)}
