"""Fetch the sources that are in use."""

from clauserank.core.files import write_json
from clauserank.data.fetching import fetch, mirror_folder
from clauserank.data.settings import Source
from clauserank.pipeline.plan import Plan
from stages.common import DATA, METRICS, Params, project_root, stage


@stage
def main(params: Params) -> None:
    fetched = {}
    for name in Plan.read().sources:
        source = params.get(f"sources.{name}", Source)
        fetched[name] = fetch(source, source.raw_path(DATA / "raw", name), mirror_folder(project_root()))
    write_json(METRICS / "sources" / "fetched.json", fetched)
