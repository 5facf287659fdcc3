"""Choose the positives and the hard negatives of each training question."""

from clauserank.core.files import write_json
from clauserank.data.mining import MineSettings, mine
from clauserank.data.tables import EXAMPLES, Collection
from stages.common import DATA, METRICS, Params, stage


@stage
def main(params: Params, family: str) -> None:
    collection = Collection.read(DATA / family / "passages" / "train")
    examples = mine(collection, params.recipe(family, "mine", MineSettings))
    EXAMPLES.write(examples, DATA / family / "examples" / "mined.parquet")
    counts = {}
    for source, questions in collection.questions.groupby("source"):
        mined = examples[examples["question_id"].isin(questions["question_id"])]
        positive = mined["grade"] > 0
        counts[source] = {
            "positives": int(positive.sum()),
            "negatives": int((~positive).sum()),
            "questions_without_positives": len(questions) - mined.loc[positive, "question_id"].nunique(),
            "questions_without_negatives": len(questions) - mined.loc[~positive, "question_id"].nunique(),
        }
    write_json(METRICS / family / "examples.json", counts)
