"""Reading and writing the repository's files, and nothing outside it."""
