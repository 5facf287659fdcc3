"""A ColBERT model like any other, once it is trained."""

from clauserank.families.colbert.scoring import load, save, score

__all__ = ["load", "save", "score"]
