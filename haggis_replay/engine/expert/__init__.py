"""The expert: a value net learned by self-play, with a search on top of it.

Compiled, from the bottom up:

- `rules` makes moves, `features` describes a position, and `net` values it.
- `one_ply` values each move by the position after it. `rollouts` plays on from there.
- `beliefs` says how well a hand explains its holder's moves.

In Python above them:

- `view` encodes what one seat has seen, and `first_look` gets the net's values for it.
- `options` turns those into moves of a log, over samples of any unknown suits.
- `deals` deals the unseen cards, and `outcomes` says how an option ends in each deal.
- `search` is the evaluator, which puts these together. `chances` gives it the chance of winning
  the game, and `lines` the moves of one deal.
"""
