"""One script for each stage of dvc.yaml."""

import gc

# At Python's default, a quarter of the time to import PyTorch and its users goes to looking for garbage.
gc.set_threshold(50_000)
