"""One self-contained HTML page on a run. It quotes contracts, so it stays out of Git."""
