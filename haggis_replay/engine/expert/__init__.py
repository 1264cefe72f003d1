"""The expert: a value net learned by self-play, with a search on top of it.

Compiled, from the bottom up: `rules`, `net`, `features`, `lookahead`, `rollouts`. In plain Python
above them: `evaluate`, `options`, `search`, which are the ones that other packages call.
"""
