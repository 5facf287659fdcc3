"""Fetching labelled data and reading it: one module for each layout."""
