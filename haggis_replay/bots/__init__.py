"""Simple players, and the simulator that makes sample logs with them."""
