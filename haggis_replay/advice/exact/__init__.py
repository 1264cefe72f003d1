"""Exact values with the cards face up, for `review`."""
