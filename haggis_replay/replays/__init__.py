"""Describes a game move by move, for the viewers."""
