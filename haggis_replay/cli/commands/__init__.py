"""One module for each command, with a function of the same name."""

COMMANDS = (
    "report",
    "coach",
    "replay",
    "hint",
    "audit",
    "stats",
    "compare",
    "find",
    "review",
    "score",
    "record",
    "simulate",
    "match",
    "convert",
    "export",
    "schema",
)
"""In the order of the help."""
