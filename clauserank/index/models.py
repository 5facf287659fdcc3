"""Loading the model that a search uses: the shipped one, a release folder or a release on the Hub."""

from pathlib import Path
from typing import NamedTuple

from clauserank.core.errors import ClauseRankError
from clauserank.core.files import file_digest, read_json
from clauserank.core.hub import download
from clauserank.encoders.text_encoder import FOLDER, TextEncoder
from clauserank.index.searcher import Searcher
from clauserank.ranking.model import ARRAYS_FILE, VALUES_FILE, Model

SHIPPED = Path(__file__).parent.parent / "shipped"
# In a model that does not carry its encoder, says where the Hub has it.
ENCODER_FILE = "encoder.json"
# About 100 MB of token vectors.
_TEXTS_REMEMBERED = 1024


class Loaded(NamedTuple):
    searcher: Searcher
    # Tells this model from any other.
    digest: str
    is_shipped: bool


def load_model(name: str | Path | None) -> Loaded:
    folder = _folder(name)
    if not (folder / VALUES_FILE).is_file():
        raise ClauseRankError(f"{name} has no {VALUES_FILE}; give a release of `full`, such as models/full/release")
    model = Model.load(folder)
    if (folder / ENCODER_FILE).is_file():
        origin = read_json(folder / ENCODER_FILE)
        snapshot = download(origin["name"], origin["revision"], ["tokenizer.json", origin["file"]])
        encoder = TextEncoder(snapshot, snapshot / origin["file"], _TEXTS_REMEMBERED)
    else:
        encoder = TextEncoder(folder / FOLDER, texts_remembered=_TEXTS_REMEMBERED)
    digest = file_digest(folder / ARRAYS_FILE)[:16] + file_digest(folder / VALUES_FILE)[:16]
    return Loaded(Searcher(model, encoder), digest, name is None)


def _folder(name: str | Path | None) -> Path:
    if name is None:
        return SHIPPED
    if Path(name).is_dir():
        return Path(name)
    # A mistyped path must not be sent to the Hub as a name.
    if isinstance(name, Path) or name.count("/") != 1 or name.startswith((".", "/", "~")) or Path(name).parent.is_dir():
        raise ClauseRankError(f"there is no model folder {name}")
    return download(name, None)
