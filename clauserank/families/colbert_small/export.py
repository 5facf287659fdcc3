"""Search runs it as it does any ColBERT model."""

from clauserank.families.colbert.export import export_for_search

__all__ = ["export_for_search"]
