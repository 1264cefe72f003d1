"""The commands, grouped as in `haggis --help`. Each imports what it needs only when it runs."""
