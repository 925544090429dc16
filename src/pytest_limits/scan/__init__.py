"""Each file to its record: its sites and definitions. Nothing here knows of the inventory."""
