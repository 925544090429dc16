"""The inventory as Markdown."""
