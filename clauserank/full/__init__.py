"""The system `full`: a learned first stage, neural parts where it is unsure, and search across documents."""
