"""Learns the expert by self-play. `docs/expert.md` gives the method."""
