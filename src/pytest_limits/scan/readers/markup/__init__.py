"""Markup: form fields and truncating filters, and the scripts of components."""
