"""All the compiled code and the search: the learned `expert`, and the exact endgame `solver`."""
