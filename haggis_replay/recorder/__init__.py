"""Makes a log from lines typed at the table."""
