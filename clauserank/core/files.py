"""Small files and digests."""

import hashlib
import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd

FIGURE_DECIMALS = 4


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def write_text(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8", newline="\n")


@contextmanager
def private_replacement(path: Path) -> Iterator[Path]:
    """A file to write contract text to, which only its owner can read. It replaces `path` once it is whole."""
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=path.parent) as folder:
        yield (partial := Path(folder, path.name))
        partial.chmod(0o600 & (path.stat().st_mode if path.exists() else 0o600))
        partial.replace(path)


def write_json(path: Path, value: Any) -> None:
    write_text(path, json.dumps(value, indent=2, ensure_ascii=False, allow_nan=False) + "\n")


def write_csv(path: Path, table: "pd.DataFrame") -> None:
    write_text(path, table.round(FIGURE_DECIMALS).to_csv(index=False, lineterminator="\n"))


def figure(value: float) -> float:
    return round(float(value), FIGURE_DECIMALS)


def text_digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def folder_digests(folder: Path) -> dict[str, str]:
    names = (path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
    return {name: file_digest(folder / name) for name in sorted(names)}


def digest(path: Path) -> str:
    """SHA-256 of a file, or of a folder's names and contents."""
    return text_digest(json.dumps(folder_digests(path))) if path.is_dir() else file_digest(path)
