"""Source files to figures. Nothing here imports or runs what it reads."""
