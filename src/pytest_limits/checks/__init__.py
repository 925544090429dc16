"""Limits and their drift to findings."""
