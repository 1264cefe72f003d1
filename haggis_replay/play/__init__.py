"""Runs records through the rules: a round in play, and why a move is refused."""
