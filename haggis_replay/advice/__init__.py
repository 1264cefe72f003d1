"""Evaluates decisions: hints for one position, and annotations for whole games."""
