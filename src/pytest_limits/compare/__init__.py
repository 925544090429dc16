"""Figures and an inventory to findings."""
