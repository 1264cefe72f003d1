"""Audits games: whether the moves are legal and the scores right and, if not, where and why."""
