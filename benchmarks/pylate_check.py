"""Check that PyLate scores a ColBERT release as clauserank does, and measure it on ACORD as PyLate's users run it.

python -m benchmarks.pylate_check RELEASE
"""

import json
import os
import sys
from pathlib import Path

from benchmarks.against_peers import PYLATE_PYTHON
from benchmarks.inputs import candidates, ndcg
from benchmarks.measuring import side
from clauserank.families.colbert.scoring import load, score
from clauserank.families.colbert.settings import Encoder

TOLERANCE = 1e-4
SAMPLE = Path(__file__).parent.parent / "tests" / "fixtures" / "clauses"


def texts(name: str) -> list[str]:
    return [json.loads(line)["text"] for line in (SAMPLE / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()]


def pylate_scores(release: str, pairs: list[tuple[str, str]], batched: bool) -> list[float]:
    return side("stock.pylate", PYLATE_PYTHON, model=release, sets=[pairs], batched=batched).result[0]["value"]


def compare(release: str) -> None:
    os.environ.update(CLAUSERANK_DEVICE="cpu", CLAUSERANK_PRECISION="fp32", CUDA_VISIBLE_DEVICES="")
    config = json.loads((Path(release) / "config_sentence_transformers.json").read_bytes())
    encoder = Encoder(query_length=config["query_length"], document_length=config["document_length"], int8_on_cpu=False)
    # Runs of five clauses come near the length at which PyLate stops reading.
    clauses = texts("corpus")
    clauses += [" ".join(clauses[first : first + 5]) for first in range(0, len(clauses), 5)]
    pairs = [(query, clause) for query in texts("queries") for clause in clauses]
    ours = score(load(Path(release), encoder), pairs, encoder)
    gap = abs(ours - pylate_scores(release, pairs, batched=False)).max()
    print(f"{len(pairs):,} scores from {ours.min():.1f} to {ours.max():.1f}; the largest difference is {gap:.1e}.")
    if not gap <= TOLERANCE:
        sys.exit(f"That is more than {TOLERANCE}.")
    if not Path("data/benchmarks/acord").is_dir():
        sys.exit("To measure it on ACORD too, run `make repro` or `dvc pull` first.")
    collection, run = candidates("acord")
    figure = ndcg(run.assign(score=pylate_scores(release, collection.texts(run), batched=True)), collection)
    print(f"On ACORD's test queries, PyLate's batched `rank.rerank` gives an NDCG@10 of {figure:.4f}.")


if __name__ == "__main__":
    compare(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__)
