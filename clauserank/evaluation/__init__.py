"""The one evaluator, and comparisons between systems."""
