"""clauserank timed beside what a user would run instead. docs/speed.md has the method and the results."""
