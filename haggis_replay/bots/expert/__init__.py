"""The expert: a value net learned by self-play, and rollouts on top of it.

Numba keeps a cached function when a callee in another file changes, so after any change here,
delete this folder's `__pycache__`.
"""
