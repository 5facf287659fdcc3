"""Writing a release: weights, licence, attribution, card and manifest."""

import io
import shutil
from pathlib import Path
from typing import Any

import jinja2
from ruamel.yaml import YAML

from clauserank.core.files import folder_digests, read_json, write_json, write_text
from clauserank.pipeline.verdict import describe

FORMAT_VERSION = 1
MANIFEST = "release.json"
_TEMPLATES = Path(__file__).with_name("templates")


def write_release(
    folder: Path,
    stage: str,
    card: str,
    verdict: dict[str, Any],
    contents: list[tuple[str, Path]],
    base: Path,
    **facts: Any,
) -> None:
    """`push` asks DVC whether `stage` is stale. A failed run leaves only its manifest, so no weights to upload."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    if verdict["passed"]:
        for subfolder, source in contents:
            shutil.copytree(source, folder / subfolder, copy_function=shutil.copyfile, dirs_exist_ok=True)
        origin = read_json(base / "origin.json")
        for name, template in (("README.md", f"{card}.md.j2"), ("NOTICE", "NOTICE.j2")):
            write_text(folder / name, _render(template, verdict=verdict, origin=origin, **facts))
        if origin["licence"] == "apache-2.0":
            shutil.copyfile(_TEMPLATES / "Apache-2.0.txt", folder / "LICENSE")
        for inherited in [*base.glob("LICENSE*"), *base.glob("NOTICE*")]:
            shutil.copyfile(inherited, folder / f"BASE_MODEL_{inherited.name}")
    manifest = {"format_version": FORMAT_VERSION, "stage": stage, "verdict": verdict}
    write_json(folder / MANIFEST, manifest | {"files": folder_digests(folder)})
    print(f"{folder}: {describe(verdict)}")


def _render(template: str, **facts: Any) -> str:
    environment = jinja2.Environment(undefined=jinja2.StrictUndefined, trim_blocks=True, keep_trailing_newline=True)
    environment.loader = jinja2.FileSystemLoader(_TEMPLATES)
    environment.filters["yaml"] = _as_yaml
    return environment.get_template(template).render(facts)


def _as_yaml(value: Any) -> str:
    yaml, text = YAML(typ="safe"), io.StringIO()
    yaml.sort_base_mapping_type_on_output = False  # type: ignore[assignment]
    yaml.dump(value, text)
    return text.getvalue().strip()
