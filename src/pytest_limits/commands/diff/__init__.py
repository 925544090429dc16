"""What a branch does to the limits, and to the gate itself."""
