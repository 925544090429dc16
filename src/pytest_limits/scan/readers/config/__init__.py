"""Configuration: each format is parsed into settings, from which one module makes the sites."""
