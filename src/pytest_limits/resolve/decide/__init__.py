"""Whether a site is a limit, and why."""
