"""Searching users' own contracts with a `full` model."""
