"""The exact solver: best play for two players who see both hands. `search` is its interface."""
