"""Text that an input lets in, followed to a column that holds less."""
