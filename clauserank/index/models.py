"""Loading the model that a search uses: the shipped one, a release folder or a release on the Hub."""

from pathlib import Path
from typing import NamedTuple

from clauserank.core.errors import ClauseRankError
from clauserank.core.files import file_digest
from clauserank.core.hub import download
from clauserank.encoders.text_encoder import FOLDER, SCORING_FILE, TextEncoder, locate_encoder
from clauserank.index.searcher import Searcher
from clauserank.ranking.model import ARRAYS_FILE, VALUES_FILE, Model

SHIPPED = Path(__file__).parent.parent / "shipped"
# About 100 MB of token vectors.
_TEXTS_REMEMBERED = 1024


class Loaded(NamedTuple):
    searcher: Searcher
    # Tells this model from any other.
    digest: str
    is_shipped: bool


def load_model(name: str | Path | None) -> Loaded:
    """A ColBERT release takes the place of the shipped model's late interaction."""
    folder, rescorer = _folder(name), None
    if not (folder / VALUES_FILE).is_file():
        if not (folder / FOLDER / SCORING_FILE).is_file():
            wanted = "give a release of `full`, such as models/full/release, or of a ColBERT family"
            raise ClauseRankError(f"{name} has neither {VALUES_FILE} nor {FOLDER}/{SCORING_FILE}; {wanted}")
        folder, rescorer = SHIPPED, TextEncoder(folder / FOLDER, texts_remembered=_TEXTS_REMEMBERED)
    model, encoder = Model.load(folder), TextEncoder(*locate_encoder(folder), _TEXTS_REMEMBERED)
    digest = file_digest(folder / ARRAYS_FILE)[:16] + file_digest(folder / VALUES_FILE)[:16]
    return Loaded(Searcher(model, encoder, rescorer), digest, name is None or rescorer is not None)


def _folder(name: str | Path | None) -> Path:
    if name is None:
        return SHIPPED
    if Path(name).is_dir():
        return Path(name)
    # A mistyped path must not be sent to the Hub as a name.
    if isinstance(name, Path) or name.count("/") != 1 or name.startswith((".", "/", "~")) or Path(name).parent.is_dir():
        raise ClauseRankError(f"there is no model folder {name}")
    return download(name, None)
