"""Python, read with ``ast``."""
