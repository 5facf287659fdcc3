"""Fetch the sources that are in use."""

from clauserank.core.files import write_json
from clauserank.data.fetching import fetch, mirror_folder
from clauserank.data.listing import fetch_listed
from clauserank.data.settings import Source
from clauserank.pipeline.plan import Plan
from stages.common import DATA, METRICS, Params, project_root, stage


@stage
def main(params: Params) -> None:
    fetched, sources, mirror = {}, params.get("sources", dict[str, Source]), mirror_folder(project_root())
    for name in Plan.read().sources:
        source, target = sources[name], sources[name].raw_path(DATA / "raw", name)
        fetched[name] = (
            fetch_listed(source.listing, sources, target, mirror) if source.listing else fetch(source, target, mirror)
        )
    write_json(METRICS / "sources" / "fetched.json", fetched)
