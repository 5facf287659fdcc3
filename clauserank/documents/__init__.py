"""Reading users' contracts and spreadsheets, and cutting contracts into clauses."""
