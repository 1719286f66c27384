"""The pages of the pit: the floor, a table and its days, corrections, and the dealer's console."""
