"""The `haggis` command line. Start at `main.py`."""

from haggis_replay.cli.main import main

__all__ = ["main"]
