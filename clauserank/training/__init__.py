"""The training loop that every model family runs."""
