"""Check that PyLate gives a ColBERT release the same scores as clauserank does.

    python benchmarks/pylate_check.py RELEASE PYLATE_PYTHON

The two cannot share an environment, so this file runs itself a second time under PyLate's Python.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

TOLERANCE = 1e-4
SAMPLE = Path(__file__).parent.parent / "tests" / "fixtures" / "clauses"


def texts(name: str) -> list[str]:
    return [json.loads(line)["text"] for line in (SAMPLE / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()]


def pylate_scores(release: str) -> list[float]:
    from pylate import models, rank

    model, clauses = models.ColBERT(release, device="cpu"), texts("corpus")
    queries, documents = model.encode(texts("queries"), is_query=True), model.encode(clauses, is_query=False)
    # One clause at a time: `rerank` pads shorter clauses with zero vectors, which lifts a negative best match to 0.
    return [float(rank.rerank([[0]], [query], [[clause]])[0][0]["score"]) for query in queries for clause in documents]


def compare(release: str, pylate_python: str) -> None:
    os.environ.update(CLAUSERANK_DEVICE="cpu", CLAUSERANK_PRECISION="fp32")
    from clauserank.families.colbert.scoring.model import load, score
    from clauserank.families.colbert.settings import Encoder

    config = json.loads((Path(release) / "config_sentence_transformers.json").read_bytes())
    encoder = Encoder(query_length=config["query_length"], document_length=config["document_length"])
    pairs = [(query, clause) for query in texts("queries") for clause in texts("corpus")]
    ours = score(load(Path(release), encoder), pairs, encoder)
    printed = subprocess.run([pylate_python, __file__, release], check=True, stdout=subprocess.PIPE, text=True).stdout
    gap = abs(ours - json.loads(printed.splitlines()[-1])).max()
    print(f"{len(pairs):,} scores from {ours.min():.1f} to {ours.max():.1f}; the largest difference is {gap:.1e}.")
    if not gap <= TOLERANCE:
        sys.exit(f"That is more than {TOLERANCE}.")


if __name__ == "__main__":
    match sys.argv[1:]:
        case [release]:
            print(json.dumps(pylate_scores(release)))
        case [release, pylate_python]:
            compare(release, pylate_python)
        case _:
            sys.exit(__doc__)
