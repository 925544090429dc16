"""The commands that write: to the inventory, to the pages and, on request, to source."""
