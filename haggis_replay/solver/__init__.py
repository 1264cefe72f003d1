"""Best play for two players, and the verdicts drawn from it."""
