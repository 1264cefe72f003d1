"""Runs records through the rules: audits, replays, and batches of either."""
