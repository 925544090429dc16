"""``find``: from a value, a name, a place or an error message to the limit behind it."""
