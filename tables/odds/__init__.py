"""The house edge, computed from the rules. The one place where money is not whole cents.

Arrays are indexed by hand, then by the dealer's up card. A card's index is its points less one,
and a value is the player's expected gain for each unit of the opening bet.
"""
