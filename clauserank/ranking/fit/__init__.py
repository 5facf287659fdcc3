"""Learning the parts of `full` from labels."""
