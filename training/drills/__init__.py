"""Skills, questions, grading and mastery: no Django, no clock, and randomness as an argument."""
