"""Judges every decision of a game by the expert, on what its player could see."""
