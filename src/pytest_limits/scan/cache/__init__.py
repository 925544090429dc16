"""Remember results by the content that they came from. What goes wrong here costs only time."""
