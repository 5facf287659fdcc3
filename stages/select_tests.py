"""Copy the benchmarks that a family is tested on, so that a change to another one does not score it again."""

import shutil

from clauserank.pipeline.plan import Plan
from stages.common import DATA, Params, stage


@stage
def main(params: Params, family: str) -> None:
    shutil.rmtree(folder := DATA / family / "tests", ignore_errors=True)
    for name in Plan.read().benchmarks(family):
        shutil.copytree(DATA / "benchmarks" / name, folder / name, copy_function=shutil.copyfile)
