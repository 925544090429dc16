"""What the tool knows of libraries. The knowledge itself is in ``libraries.toml``."""
