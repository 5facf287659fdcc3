"""Searching many contracts: the database, updating it, and the shortlist."""
