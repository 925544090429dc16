"""Records and the inventory to limits. No later stage changes them."""
