"""A syntax tree to sites and definitions, alike for every language. Nothing here judges."""
