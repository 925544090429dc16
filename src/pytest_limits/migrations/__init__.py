"""All that knows of older formats. Each is a part of the present one, and so opens as it is."""
