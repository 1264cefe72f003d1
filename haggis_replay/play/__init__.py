"""Runs recorded moves through the rules: boards, positions, and why a move is illegal."""
