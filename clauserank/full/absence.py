"""Labels of absence: stated by a source, or borrowed from one that checked every contract, as CUAD did."""

from collections import defaultdict
from collections.abc import Mapping

import pandas as pd

from clauserank.core.files import text_digest
from clauserank.core.tables import QUESTIONS, LabelledSet, rows
from clauserank.full.search.questions import separate, topic_key

# A topic is a category when they share this much of the contracts in which either has evidence.
MIN_AGREEMENT = 0.9


def stated_absent(labelled: LabelledSet, split: LabelledSet) -> pd.DataFrame:
    """The questions without evidence that are asked of the split's contracts."""
    questions = labelled.questions[labelled.questions["document_id"].isin(split.documents["document_id"])]
    return questions[~questions["question_id"].isin(labelled.evidence["question_id"])]


def absent_questions(splits: Mapping[str, LabelledSet], exhaustive: LabelledSet) -> dict[str, pd.DataFrame]:
    """For each split, a question without evidence for each contract and topic whose category is empty.

    Contracts are matched by their text, and topics to categories by the training contracts that have them.
    """
    checked = _digests(exhaustive)
    holders: dict[str, set[str]] = defaultdict(set)
    for category, document in rows(exhaustive.evidence, "question_id", "document_id"):
        if document in checked:
            holders[category].add(checked[document])
    known = set(checked.values())
    links = _link(splits["train"], holders, known)

    found = {}
    for name, split in splits.items():
        digests = {key: digest for key, digest in _digests(split).items() if digest in known}
        asked = {(key, topic_key(separate(text).ask)) for key, text in rows(split.questions, "document_id", "text")}
        found[name] = QUESTIONS.frame(
            (f"{key}:absent:{topic_key(ask)}", source, domain, ask, key, name, False)
            for key, source, domain in rows(split.documents, "document_id", "source", "domain")
            if key in digests
            for ask, category in links
            if digests[key] not in holders[category] and (key, topic_key(ask)) not in asked
        )
    return found


def _digests(labelled: LabelledSet) -> dict[str, str]:
    return {key: text_digest(text) for key, text in rows(labelled.documents, "document_id", "text")}


def _link(training: LabelledSet, holders: Mapping[str, set[str]], known: set[str]) -> list[tuple[str, str]]:
    """The wording of each topic that matches a category, and that category."""
    digests = {key: digest for key, digest in _digests(training).items() if digest in known}
    wording, topics = {}, defaultdict(set)
    for document, text in rows(training.questions, "document_id", "text"):
        if document in digests:
            ask = separate(text).ask
            wording[topic_key(ask)] = ask
            topics[topic_key(ask)].add(digests[document])
    categories = {category: own & set(digests.values()) for category, own in holders.items()}
    links = []
    for topic, own in topics.items():
        agreement, category = max((len(own & other) / len(own | other), key) for key, other in categories.items())
        if agreement >= MIN_AGREEMENT:
            links.append((wording[topic], category))
    return links
