"""Split the sources, and keep copies of held-out documents out of training."""

import pandas as pd

from clauserank.core.files import write_csv, write_json
from clauserank.core.settings import Params
from clauserank.core.tables import LabelledSet
from clauserank.sources.settings import DataSettings, Source
from clauserank.splitting import Dropped, SplitSettings, split
from stages.common import DATA, METRICS, run


def main(family: str) -> None:
    params = Params()
    data = params.recipe(family, "data", DataSettings)
    labelled = LabelledSet.read(DATA / family / "labelled")
    parts, leaks = split(labelled, data.sources, data.held_out_questions, params.get("split", SplitSettings))
    counts = {}
    for name, part in parts.items():
        part.write(DATA / family / "split" / name)
        counts[name] = {
            source: {
                "documents": int((part.documents["source"] == source).sum()),
                "questions": int((part.questions["source"] == source).sum()),
                "dropped_duplicates": sum(
                    leak.split == name and leak.document_id.startswith(f"{source}:") for leak in leaks
                ),
            }
            for source in data.sources
        }
    write_json(METRICS / family / "split.json", counts)

    # metrics/ goes into Git, so it names only the documents of public data sets.
    dropped = pd.DataFrame(leaks, columns=list(Dropped._fields))
    write_csv(DATA / family / "split" / "duplicates.csv", dropped)
    public = tuple(f"{name}:" for name in data.fetched if params.get(f"sources.{name}", Source).is_public)
    for column in ("document_id", "twin_id"):
        dropped[column] = [key if key.startswith(public) else "(private)" for key in dropped[column]]
    write_csv(METRICS / family / "duplicates.csv", dropped)
    print(f"Dropped {len(dropped)} copies of held-out documents; see {DATA / family / 'split' / 'duplicates.csv'}.")


if __name__ == "__main__":
    run(main)
