"""Learns the expert by self-play. `docs/reference/coach.md` gives the method."""
