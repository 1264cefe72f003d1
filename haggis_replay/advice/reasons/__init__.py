"""Explains an error: `explanation.py` puts the reason together from the other modules."""
