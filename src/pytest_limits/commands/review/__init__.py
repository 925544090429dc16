"""``review``: which entries are alike, and how an answer is saved."""
