"""``limits.toml``: its schema, reading it, and editing its text."""
