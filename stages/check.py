"""Check all of params.yaml and labels/ before any long work, and write what the other stages depend on."""

from pathlib import Path

from clauserank.core.errors import raise_faults
from clauserank.data.clause_types import ClauseTypes
from clauserank.pipeline.checks import check_params, warnings
from clauserank.pipeline.plan import Plan, write_digests
from stages.common import DATA, Params, stage


@stage
def main(params: Params) -> None:
    check_params(params)
    raise_faults("labels", list(ClauseTypes().leaks()))
    (plan := Plan.of(params)).write()
    write_digests(Path(), list(params.values["recipe"]), DATA / "code")
    for warning in warnings(params, plan):
        print(warning)
