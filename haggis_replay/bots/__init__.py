"""Players that are programs, and the matches and simulated games between them."""
