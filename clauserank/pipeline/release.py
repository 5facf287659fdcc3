"""Writing a release: weights, licence, attribution, card and manifest."""

import io
import shutil
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
from ruamel.yaml import YAML

from clauserank.core.files import folder_digests, read_json, write_json, write_text
from clauserank.pipeline.verdict import describe

FORMAT_VERSION = 1
MANIFEST = "release.json"
_TEMPLATES = Path(__file__).with_name("templates")


class Release(NamedTuple):
    folder: Path
    # The DVC stage that writes the release, which `push` asks whether it is stale.
    stage: str
    card: str
    verdict: dict[str, Any]
    # What to copy, by its subfolder in the release; and the folders of the models that it was made from.
    contents: dict[str, Path]
    bases: list[Path]


def write_release(release: Release, **facts: Any) -> None:
    """A failed run leaves only its manifest, so that it has no weights to upload."""
    folder, verdict = release.folder, release.verdict
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    if verdict["passed"]:
        for subfolder, source in release.contents.items():
            shutil.copytree(source, folder / subfolder, copy_function=shutil.copyfile, dirs_exist_ok=True)
        origins = [read_json(base / "origin.json") for base in release.bases]
        for name, template in (("README.md", f"{release.card}.md.j2"), ("NOTICE", "NOTICE.j2")):
            write_text(folder / name, _render(template, verdict=verdict, origins=origins, **facts))
        if any(origin["licence"] == "apache-2.0" for origin in origins):
            shutil.copyfile(_TEMPLATES / "Apache-2.0.txt", folder / "LICENSE")
        for inherited in (
            file for base in release.bases for name in ("LICENSE*", "NOTICE*") for file in base.glob(name)
        ):
            shutil.copyfile(inherited, folder / f"BASE_MODEL_{inherited.name}")
    manifest = {"format_version": FORMAT_VERSION, "stage": release.stage, "verdict": verdict}
    write_json(folder / MANIFEST, manifest | {"files": folder_digests(folder)})
    print(f"{folder}: {describe(verdict)}")


def _render(template: str, **facts: Any) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_TEMPLATES),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["yaml"] = _as_yaml
    return environment.get_template(template).render(facts)


def _as_yaml(value: Any) -> str:
    yaml, text = YAML(typ="safe"), io.StringIO()
    yaml.sort_base_mapping_type_on_output = False  # type: ignore[assignment]
    yaml.dump(value, text)
    return text.getvalue().strip()
