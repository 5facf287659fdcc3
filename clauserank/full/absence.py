"""Labels of absence: stated by a source, or borrowed from one that checked every contract, as CUAD did."""

from collections import defaultdict
from collections.abc import Mapping

import pandas as pd

from clauserank.core.files import text_digest
from clauserank.core.tables import QUESTIONS, LabelledSet, rows
from clauserank.full.search.questions import separate, topic_key

# A contract's digest, and an offset.
Place = tuple[str, int]
# A topic is a category when they share this much of the places where either's evidence starts.
MIN_AGREEMENT = 0.2


def stated_absent(labelled: LabelledSet, split: LabelledSet) -> pd.DataFrame:
    """The questions without evidence that are asked of the split's contracts."""
    questions = labelled.questions[labelled.questions["document_id"].isin(split.documents["document_id"])]
    return questions[~questions["question_id"].isin(labelled.evidence["question_id"])]


def absent_questions(splits: Mapping[str, LabelledSet], exhaustive: LabelledSet) -> dict[str, pd.DataFrame]:
    """For each split, a question without evidence for each contract and topic whose category is empty.

    Contracts are matched by their text, and topics to categories by their training evidence.
    """
    checked = _digests(exhaustive)
    categories: dict[str, set[Place]] = defaultdict(set)
    for category, document, start in rows(exhaustive.evidence, "question_id", "document_id", "start"):
        if document in checked:
            categories[category].add((checked[document], start))
    holders = {category: {digest for digest, _ in places} for category, places in categories.items()}
    known = set(checked.values())
    links = _link(splits["train"], categories, known)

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


def _link(training: LabelledSet, categories: Mapping[str, set[Place]], known: set[str]) -> list[tuple[str, str]]:
    """The wording of each topic that matches a category, and that category."""
    digests = {key: digest for key, digest in _digests(training).items() if digest in known}
    asks = {key: separate(text).ask for key, text in rows(training.questions, "question_id", "text")}
    wording, topics = {}, defaultdict(set)
    for question, document, start in rows(training.evidence, "question_id", "document_id", "start"):
        if document in digests:
            wording[topic_key(asks[question])] = asks[question]
            topics[topic_key(asks[question])].add((digests[document], start))
    shared = set(digests.values())
    compared = {category: {place for place in own if place[0] in shared} for category, own in categories.items()}
    links = []
    for topic, own in topics.items():
        agreement, category = max((len(own & other) / len(own | other), key) for key, other in compared.items())
        if agreement >= MIN_AGREEMENT:
            links.append((wording[topic], category))
    return links
