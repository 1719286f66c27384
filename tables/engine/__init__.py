"""Blackjack itself: apply an event, say what comes next, judge it, settle the wagers."""

REVISION = 1
"""Stored with each closed round. Raise it when a change could settle a round differently."""
