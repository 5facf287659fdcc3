"""Apply the success rule to `full`, and on a pass write its release folder. Nothing is uploaded."""

import shutil
from importlib.metadata import version
from typing import Any

from clauserank.core.files import folder_digests, read_json, write_json
from clauserank.pipeline.release import write_release
from clauserank.pipeline.verdict import SuccessRule
from clauserank.ranking.model import ARRAYS_FILE, VALUES_FILE
from stages.common import DATA, METRICS, MODELS, Params, stage
from stages.publish import judge_release


@stage
def main(params: Params) -> None:
    models = MODELS / "full"
    sources = [*params.get("full.data.sources", list[str]), *filter(None, [params.values["full"]["absence"]["source"]])]
    rule = params.get("full.success", SuccessRule)
    verdict, facts = judge_release(params, ["full", "shipped"], DATA / "benchmarks", rule, sources)
    contents = {".": models / "tuned", "encoder": models / "encoder"}
    facts["presence"] = read_json(METRICS / "full" / "presence.json")["test"]["original"]
    facts["versions"] = {name: version(name) for name in ("lightgbm", "onnxruntime", "scikit-learn")}
    facts["settings"] = params.get("full.fit", dict[str, Any])
    write_release(models / "release", "publish_full", "full", verdict, contents, models / "encoder", **facts)
    # Without its encoder the model is small enough for the package, where `make ship` copies it.
    write_json(models / "shipped" / "encoder.json", params.values["full"]["encoder"])
    for name in (ARRAYS_FILE, VALUES_FILE, "NOTICE") if verdict["passed"] else ():
        shutil.copyfile(models / "release" / name, models / "shipped" / name)
    write_json(METRICS / "full" / "shipped.json", folder_digests(models / "shipped"))
