"""PDF files: the words that a page shows, in the order in which they are read."""
