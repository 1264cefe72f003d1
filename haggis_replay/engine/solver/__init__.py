"""The exact solver for two-player rounds with both hands face up.

`solver` is what other code calls. Under it, `hand` builds a hand's tables, `alphabeta` is the
compiled search, and `many_hands` runs that for every hand that the opponent may hold.
"""
