"""Find the source files and have them read, from the cache or in workers."""
