"""Check that PyLate gives a ColBERT release the same scores as clauserank does.

python -m benchmarks.pylate_check RELEASE
"""

import json
import os
import sys
from pathlib import Path

from benchmarks.against_peers import PYLATE_PYTHON
from benchmarks.measuring import side
from clauserank.families.colbert.scoring import load, score
from clauserank.families.colbert.settings import Encoder

TOLERANCE = 1e-4
SAMPLE = Path(__file__).parent.parent / "tests" / "fixtures" / "clauses"


def texts(name: str) -> list[str]:
    return [json.loads(line)["text"] for line in (SAMPLE / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()]


def compare(release: str) -> None:
    os.environ.update(CLAUSERANK_DEVICE="cpu", CLAUSERANK_PRECISION="fp32", CUDA_VISIBLE_DEVICES="")
    config = json.loads((Path(release) / "config_sentence_transformers.json").read_bytes())
    encoder = Encoder(query_length=config["query_length"], document_length=config["document_length"], int8_on_cpu=False)
    pairs = [(query, clause) for query in texts("queries") for clause in texts("corpus")]
    ours = score(load(Path(release), encoder), pairs, encoder)
    gap = abs(ours - side("stock.pylate", PYLATE_PYTHON, model=release, sets=[pairs]).result[0]["value"]).max()
    print(f"{len(pairs):,} scores from {ours.min():.1f} to {ours.max():.1f}; the largest difference is {gap:.1e}.")
    if not gap <= TOLERANCE:
        sys.exit(f"That is more than {TOLERANCE}.")


if __name__ == "__main__":
    compare(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__)
