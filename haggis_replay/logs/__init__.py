"""Bytes to a `Game` record and back. Syntax is checked here, never legality."""
