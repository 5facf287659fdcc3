"""Check all of params.yaml before any long work, and say when a recipe wants a GPU."""

from clauserank.core.settings import Params
from clauserank.preflight import check_params, cpu_warnings
from stages.common import run


def main() -> None:
    params = Params()
    check_params(params)
    for warning in cpu_warnings(params):
        print(warning)


if __name__ == "__main__":
    run(main)
