"""Read each source, and check every span against its document."""

from clauserank.core.errors import ClauseRankError
from clauserank.core.files import write_json
from clauserank.core.settings import Params
from clauserank.core.tables import LabelledSet
from clauserank.sources.bundle import open_bundle
from clauserank.sources.reading import Reading, read
from clauserank.sources.settings import DataSettings, Source
from stages.common import DATA, METRICS, run


def main(family: str) -> None:
    params, parts, counts, faults = Params(), [], {}, []
    for name in params.recipe(family, "data", DataSettings).fetched:
        source = params.get(f"sources.{name}", Source)
        reading = Reading(name, source.judged_only)
        try:
            with open_bundle(source.place(DATA / family / "raw", name)) as bundle:
                parts.append(read(bundle, source.reader, reading))
        except ClauseRankError as error:
            faults.append(str(error))
        counts[name] = reading.counts
    if faults:
        raise ClauseRankError("\n".join(faults))
    LabelledSet.join(parts).write(DATA / family / "labelled")
    write_json(METRICS / family / "spans.json", counts)


if __name__ == "__main__":
    run(main)
