"""Measuring `full` where it could flatter itself: new wordings, new topics and unnamed contracts."""
