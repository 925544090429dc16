"""``update``. Each step edits a draft of the inventory, and says what it did."""
