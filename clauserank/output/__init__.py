"""Showing hits. A contract's text stays text in each form."""
