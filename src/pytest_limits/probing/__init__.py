"""Loosen limits, run the project's own tests, and see which of them notice."""
