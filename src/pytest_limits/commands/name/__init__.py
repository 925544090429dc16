"""``name``: turn an inline figure into a module constant."""
