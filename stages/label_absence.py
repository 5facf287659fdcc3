"""Ask each topic also of the contracts that are known to lack it."""

from dataclasses import replace

import pandas as pd

from clauserank.core.files import write_json
from clauserank.core.settings import Params
from clauserank.core.tables import QUESTIONS, SPLITS, LabelledSet
from clauserank.full.absence import absent_questions, stated_absent
from clauserank.full.settings import AbsenceSettings, DataSettings
from stages.common import DATA, METRICS, run


def main() -> None:
    params = Params()
    data, absence = params.get("full.data", DataSettings), params.get("full.absence", AbsenceSettings)
    splits = {split: LabelledSet.read(DATA / data.family / "split" / split) for split in SPLITS}
    labelled = LabelledSet.read(DATA / absence.family / "labelled")
    exhaustive = replace(labelled, documents=labelled.documents[labelled.documents["source"] == absence.source])
    own, counts = LabelledSet.read(DATA / data.family / "labelled"), {}
    for split, borrowed in absent_questions(splits, exhaustive).items():
        questions = pd.concat([borrowed, stated_absent(own, splits[split])])
        QUESTIONS.write(questions, DATA / "full" / "absent" / f"{split}.parquet")
        counts[split] = {"questions": len(questions), "topics": questions["text"].nunique()}
    write_json(METRICS / "full" / "absent.json", counts)


if __name__ == "__main__":
    run(main)
