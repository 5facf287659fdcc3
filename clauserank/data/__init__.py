"""Labelled data: sources, tables, splits, passages and mining."""
