"""What runs inside the probe's own pytest. It imports none of the rest of this tool."""
