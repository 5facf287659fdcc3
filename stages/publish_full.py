"""Apply the success rule to `full`, and on a pass write its release folder. Nothing is uploaded."""

from importlib.metadata import version
from typing import Any

from clauserank.core.files import read_json
from clauserank.core.settings import Params
from clauserank.pipeline.release import Release, write_release
from clauserank.pipeline.verdict import SuccessRule
from stages.common import DATA, METRICS, MODELS, run
from stages.releasing import judge_release


def main() -> None:
    params, models = Params(), MODELS / "full"
    sources = [*params.get("full.data.sources", list[str]), *filter(None, params.get("full.absence", dict).values())]
    rule = params.get("full.success", SuccessRule)
    verdict, facts = judge_release(params, ["full", "shipped"], DATA / "benchmarks", rule, sources)
    contents = {".": models / "tuned", "encoder": models / "encoder"}
    write_release(
        Release(models / "release", "publish_full", "full", verdict, contents, [models / "encoder"]),
        settings=params.get("full.fit", dict[str, Any]),
        presence=read_json(METRICS / "full" / "presence.json")["test"]["original"],
        versions={name: version(name) for name in ("lightgbm", "onnxruntime", "scikit-learn")},
        **facts,
    )


if __name__ == "__main__":
    run(main)
