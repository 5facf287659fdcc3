"""Read each source, and check every span against its document."""

from clauserank.core.errors import ClauseRankError
from clauserank.core.files import write_json
from clauserank.data.bundle import open_bundle
from clauserank.data.reading import Reading, read
from clauserank.data.settings import Source
from clauserank.pipeline.plan import Plan
from stages.common import DATA, METRICS, Params, stage


@stage
def main(params: Params) -> None:
    counts, faults = {}, []
    for name in Plan.read().sources:
        source = params.get(f"sources.{name}", Source)
        reading = Reading(name, source.judged_only)
        try:
            with open_bundle(source.raw_path(DATA / "raw", name)) as bundle:
                read(bundle, source.reader, reading).write(DATA / "labelled" / name)
        except ClauseRankError as error:
            faults.append(str(error))
        counts[name] = reading.counts
    if faults:
        raise ClauseRankError("\n".join(faults))
    write_json(METRICS / "sources" / "spans.json", counts)
