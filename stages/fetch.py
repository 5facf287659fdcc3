"""Fetch the sources that a family's recipe names."""

from clauserank.core.files import write_json
from clauserank.core.settings import Params
from clauserank.sources.fetching import fetch, mirror_folder
from clauserank.sources.settings import DataSettings, Source
from stages.common import DATA, METRICS, project_root, run


def main(family: str) -> None:
    params, fetched = Params(), {}
    for name in params.recipe(family, "data", DataSettings).fetched:
        source = params.get(f"sources.{name}", Source)
        fetched[name] = fetch(source, source.place(DATA / family / "raw", name), mirror_folder(project_root()))
    write_json(METRICS / family / "sources.json", fetched)


if __name__ == "__main__":
    run(main)
