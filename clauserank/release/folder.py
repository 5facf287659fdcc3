"""Writing a release: weights, licence, attribution, card and manifest."""

import io
import shutil
from pathlib import Path
from typing import Any

import jinja2
from ruamel.yaml import YAML

from clauserank.core.files import folder_digests, write_json, write_text

FORMAT_VERSION = 1
MANIFEST = "release.json"
_PACKAGE = Path(__file__).parent.parent


def write_release(folder: Path, family: str, verdict: dict[str, Any], base: Path, tuned: Path, **facts: Any) -> None:
    """A failed run leaves only its manifest, so that it has no weights to upload."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    if verdict["passed"]:
        shutil.copytree(tuned, folder, copy_function=shutil.copyfile, dirs_exist_ok=True)
        usage = (_PACKAGE / "families" / family / "usage.md").read_text(encoding="utf-8").strip()
        for name in ("README.md", "NOTICE"):
            write_text(folder / name, _render(name, family=family, verdict=verdict, usage=usage, **facts))
        if facts["origin"]["licence"] == "apache-2.0":
            shutil.copyfile(Path(__file__).with_name("Apache-2.0.txt"), folder / "LICENSE")
        for inherited in [*base.glob("LICENSE*"), *base.glob("NOTICE*")]:
            shutil.copyfile(inherited, folder / f"BASE_MODEL_{inherited.name}")
    manifest = {"format_version": FORMAT_VERSION, "family": family, "verdict": verdict}
    write_json(folder / MANIFEST, manifest | {"files": folder_digests(folder)})


def _render(name: str, **facts: Any) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["yaml"] = _as_yaml
    return environment.get_template(f"{name}.j2").render(facts)


def _as_yaml(value: Any) -> str:
    yaml, text = YAML(typ="safe"), io.StringIO()
    yaml.sort_base_mapping_type_on_output = False  # type: ignore[assignment]
    yaml.dump(value, text)
    return text.getvalue().strip()
