"""Apply the success rule to `full`, and on a pass write its release folder. Nothing is uploaded."""

from importlib.metadata import version
from typing import Any

from clauserank.core.files import folder_digests, read_json, write_json
from clauserank.pipeline.release import MANIFEST, write_release
from clauserank.pipeline.verdict import SuccessRule
from stages.common import DATA, METRICS, MODELS, Params, stage
from stages.publish import judge_release

_NOT_SHIPPED = ("README.md", "LICENSE", MANIFEST)


@stage
def main(params: Params) -> None:
    models = MODELS / "full"
    sources = [*params.get("full.data.sources", list[str]), *filter(None, [params.values["full"]["absence"]["source"]])]
    rule = params.get("full.success", SuccessRule)
    verdict, facts = judge_release(params, ["full", "shipped"], DATA / "benchmarks", rule, sources)
    contents = [(".", models / "tuned"), ("encoder", models / "encoder")]
    facts["presence"] = read_json(METRICS / "full" / "presence.json")["test"]["original"]
    facts["versions"] = {name: version(name) for name in ("lightgbm", "onnxruntime", "scikit-learn")}
    facts["settings"] = params.get("full.fit", dict[str, Any])
    write_release(models / "release", "publish_full", "full", verdict, contents, models / "encoder", **facts)
    # `make ship` copies these into the package. The card and the manifest quote the model that was shipped before.
    digests = folder_digests(models / "release")
    write_json(METRICS / "full" / "shipped.json", {name: digests[name] for name in digests if name not in _NOT_SHIPPED})
