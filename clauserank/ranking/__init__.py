"""The system `full`: scoring the clauses of one contract for a question."""
