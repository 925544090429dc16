"""Findings and other results as text, as JSON and in the formats of CI systems."""
