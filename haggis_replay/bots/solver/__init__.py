"""Best play for two players who see both hands."""
