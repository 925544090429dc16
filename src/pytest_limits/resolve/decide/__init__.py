"""What the source alone makes of each site, before the inventory has its say."""
