"""The ranker's features: one module a named group."""
