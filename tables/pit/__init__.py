"""A live table: entries in a round, the cards that are still secret, and the gaming day."""
