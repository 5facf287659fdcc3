"""Single-vector models, measured for comparison and never trained."""
