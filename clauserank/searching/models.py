"""Loading the model that a search uses: the shipped one, a release folder or a release on the Hub."""

from pathlib import Path
from typing import NamedTuple

from clauserank.core.errors import ClauseRankError
from clauserank.core.files import file_digest, read_json
from clauserank.full.search.encoder import FOLDER, TextEncoder
from clauserank.full.search.model import ARRAYS_FILE, VALUES_FILE, Model
from clauserank.full.search.parts import load_parts
from clauserank.full.search.searcher import Searcher

SHIPPED = Path(__file__).parent.parent / "shipped"
# In a model that does not carry its encoder, says where the Hub has it.
ENCODER_FILE = "encoder.json"
# About 100 MB of token vectors.
_TEXTS_REMEMBERED = 1024


class Loaded(NamedTuple):
    searcher: Searcher
    # Tells this model from any other.
    digest: str


def load_model(name: str | Path | None) -> Loaded:
    folder = _folder(name)
    if not (folder / VALUES_FILE).is_file():
        raise ClauseRankError(
            f"{name} is not a release of `full`, such as models/full/release: it has no {VALUES_FILE}"
        )
    model = Model.load(folder)
    if (folder / ENCODER_FILE).is_file():
        origin = read_json(folder / ENCODER_FILE)
        tokenizer, weights = (
            _download(origin["name"], origin["revision"], file) for file in ("tokenizer.json", origin["file"])
        )
        encoder = TextEncoder(tokenizer.parent, weights, _TEXTS_REMEMBERED)
    else:
        encoder = TextEncoder(folder / FOLDER, texts_remembered=_TEXTS_REMEMBERED)
    searcher = Searcher(model, encoder, load_parts(encoder, model.blend.parts))
    return Loaded(searcher, file_digest(folder / ARRAYS_FILE)[:16] + file_digest(folder / VALUES_FILE)[:16])


def _folder(name: str | Path | None) -> Path:
    if name is None:
        return SHIPPED
    if Path(name).is_dir():
        return Path(name)
    # A mistyped path must not be sent to the Hub as a name.
    if isinstance(name, Path) or name.count("/") != 1 or name.startswith((".", "/", "~")) or Path(name).parent.is_dir():
        raise ClauseRankError(f"there is no model folder {name}")
    from huggingface_hub import snapshot_download

    try:
        return Path(snapshot_download(name))
    except (OSError, ValueError) as error:
        raise ClauseRankError(f"{name} is not a folder, and cannot be downloaded from the Hub: {error}") from error


def _download(repository: str, revision: str, file: str) -> Path:
    """At a pinned revision, a file in the cache is used without any request."""
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(repository, file, revision=revision))
    except (OSError, ValueError) as error:
        raise ClauseRankError(
            f"cannot download {file}, which the first search needs, from https://huggingface.co/{repository}: {error}"
        ) from error
