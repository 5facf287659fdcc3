"""What `full` needs to answer questions."""
