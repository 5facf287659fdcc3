"""Write `full` without its encoder, small enough for the package. `make ship` copies it there."""

import shutil

from clauserank.core.files import folder_digests, write_json
from clauserank.core.settings import Params
from clauserank.encoders.pretrained import OnnxBaseModel
from clauserank.ranking.model import ARRAYS_FILE, VALUES_FILE
from stages.common import METRICS, MODELS, run


def main() -> None:
    release, shipped = MODELS / "full" / "release", MODELS / "full" / "shipped"
    encoder = Params().get("full.encoder", OnnxBaseModel)
    shipped.mkdir(parents=True, exist_ok=True)
    # A run that failed the success rule has no model to ship.
    if (release / VALUES_FILE).is_file():
        for name in (ARRAYS_FILE, VALUES_FILE, "NOTICE"):
            shutil.copyfile(release / name, shipped / name)
    write_json(shipped / "encoder.json", encoder.model_dump())
    write_json(METRICS / "full" / "shipped.json", folder_digests(shipped))


if __name__ == "__main__":
    run(main)
