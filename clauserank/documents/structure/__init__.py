"""The outline of a contract, found in its text alone, whatever the format that it came in."""
