"""Workers, progress and selection, for any work over many games."""
