"""What can be done to the floor. Pages, the admin, the API and commands all call these."""
