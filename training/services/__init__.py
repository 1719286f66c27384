"""What can be done at the dealer school. Pages, the API and tasks all call these."""
