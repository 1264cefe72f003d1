"""Decides whether a record is right and, if not, says where and why."""
