"""Reading users' contracts and spreadsheets."""
