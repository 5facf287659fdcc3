"""Running a trained encoder without PyTorch."""
