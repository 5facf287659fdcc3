"""Benchmarks, the one evaluator, and the report."""
