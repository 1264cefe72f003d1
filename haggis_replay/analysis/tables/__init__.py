"""Builds, stores and filters the tidy tables."""
