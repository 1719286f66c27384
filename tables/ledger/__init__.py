"""Seals: records and their hash chain. Nothing here knows blackjack."""
