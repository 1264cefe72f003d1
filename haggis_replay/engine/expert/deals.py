"""Deals of the cards that a player has not seen, as likely as the opponents' moves make them."""

import zlib
from collections.abc import Callable, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from haggis_replay.engine.encoding import NO_MOVE, Moves, Records
from haggis_replay.engine.expert.beliefs import add_log_likelihoods
from haggis_replay.engine.expert.first_look import thread_workspaces
from haggis_replay.engine.expert.net import load_nets
from haggis_replay.engine.expert.rules import STATE
from haggis_replay.engine.expert.view import EncodedView
from haggis_replay.rules import cards as c

Weights = NDArray[np.float64]

_OVERSAMPLING = 4
"""How many deals are drawn for each one that is kept."""
_SWAPS = {2: 6, 3: 14}
"""By the number of players: how many times a kept deal tries swapping two of its cards."""
_TRUST = 0.85
"""Scales the belief net's output, since people and other programs play unlike the expert."""
_EVEN_SHARE = 0.1
"""Where every deal is listed, this much of the weight is spread evenly, so that each counts."""


class Deals(NamedTuple):
    """Ways in which the hidden cards may lie now."""

    states: Records
    weights: Weights
    """They add up to 1."""
    samples: NDArray[np.intp]
    """For each deal, the index of the sample of the suits that it belongs to."""


def sampled_deals(views: Sequence[EncodedView], count: int, seed: int = 0) -> Deals:
    """About `count` likely deals, in random order, with repeats merged into one of more weight.

    They depend only on the views and the seed.
    """
    random = _generator(views[0], seed)
    deals = _joined(views, [_likely(view, -(-count // len(views)), random) for view in views])
    order = random.permutation(len(deals.weights))
    return Deals(deals.states[order], deals.weights[order], deals.samples[order])


def random_deals(view: EncodedView, count: int) -> Deals:
    """Deals that are all equally likely, whatever the opponents have done."""
    hidden = _shuffles(view, count, _generator(view, 0)) @ _holders(view)
    return _joined([view], [(hidden, np.ones(count))])


def all_deals(views: Sequence[EncodedView]) -> Deals:
    """Every deal that is possible in a two-player round."""
    parts = []
    for view in views:
        other = 1 - view.seat
        hands = list(map(sum, combinations(c.singles(view.unseen), view.hidden(other))))
        hidden = np.zeros((len(hands), 3), np.int64)
        hidden[:, other] = hands
        shares = _shares(_scorer(view)(hidden))
        parts.append((hidden, (1 - _EVEN_SHARE) * shares + _EVEN_SHARE / len(hands)))
    return _joined(views, parts)


def _generator(view: EncodedView, seed: int) -> np.random.Generator:
    """Random numbers that depend on the hand and the plays, so that a bet does not change them."""
    plays = view.options[view.options & NO_MOVE == 0]
    hand = int(view.now["hands"][view.seat])
    return np.random.default_rng([seed, zlib.crc32(plays.tobytes()), hand])


def _joined(views: Sequence[EncodedView], parts: Sequence[tuple[Moves, Weights]]) -> Deals:
    """The deals for each view's hidden cards. Every view gets the same total weight."""
    samples = np.repeat(range(len(views)), [len(weights) for _, weights in parts])
    states = np.array([view.now for view in views], STATE)[samples]
    others = np.arange(3) != views[0].seat
    hidden = np.concatenate([hands for hands, _ in parts])
    states["hands"] = np.where(others, states["hands"] & c.WILDS | hidden, states["hands"])
    weights = np.concatenate([weights / weights.sum() for _, weights in parts]) / len(views)
    return Deals(states, weights, samples)


def _likely(view: EncodedView, count: int, random: np.random.Generator) -> tuple[Moves, Weights]:
    """The different hidden hands in `count` likely deals, and the number of deals with each.

    Random deals are kept in proportion to their likelihood. That repeats the best few, and misses
    better ones, so each then takes some steps of the Metropolis algorithm.
    """
    score, holders = _scorer(view), _holders(view)
    shuffles = _shuffles(view, count * _OVERSAMPLING, random)
    scores = score(shuffles @ holders)
    kept = np.searchsorted(_shares(scores).cumsum(), (np.arange(count) + 0.5) / count)
    shuffles, scores, rows = shuffles[kept], scores[kept], np.arange(count)[:, None]
    pairs = np.argwhere((holders[:, None] > holders).any(axis=2))  # places with different holders
    steps = _SWAPS[int(view.now["seats"])] if len(pairs) else 0
    for swaps in random.choice(pairs, (steps, count)):
        swapped = shuffles.copy()
        swapped[rows, swaps] = shuffles[rows, swaps[:, ::-1]]
        new_scores = score(swapped @ holders)
        is_taken = scores - new_scores < random.exponential(size=count)
        shuffles[is_taken], scores[is_taken] = swapped[is_taken], new_scores[is_taken]
    hidden, repeats = np.unique(shuffles @ holders, axis=0, return_counts=True)
    return hidden, repeats.astype(float)


def _shuffles(view: EncodedView, count: int, random: np.random.Generator) -> Moves:
    """The unseen cards, in `count` random orders."""
    unseen = np.array(c.singles(view.unseen), np.int64)
    return random.permuted(np.tile(unseen, (count, 1)), axis=1)


def _holders(view: EncodedView) -> Moves:
    """For each place in a shuffle, a 1 for the seat that gets its card. The haggis gets the rest.

    So a shuffle times this matrix is each seat's hidden cards.
    """
    hidden = [view.hidden(seat) for seat in range(3)]
    haggis = view.unseen.bit_count() - sum(hidden)
    return np.eye(4, 3, dtype=np.int64).repeat([*hidden, haggis], axis=0)


def _scorer(view: EncodedView) -> Callable[[Moves], Weights]:
    """A function from deals' hidden cards to the log likelihood of the opponents' moves in each."""
    net, workspace = load_nets(int(view.now["seats"])).belief, thread_workspaces()[0]
    now = np.full(1, view.now, STATE)[0]
    if view.seat in view.movers[-1:] and view.options[-1] & NO_MOVE:
        now["bets"][view.seat] = 0  # no opponent has moved since this bet, so it explains nothing
    have_acted = (seat for seat in range(3) if seat in view.movers or now["declined"][seat])
    turns = {seat: view.turns(seat) for seat in have_acted if view.hidden(seat)}

    def score(hidden: Moves) -> Weights:
        scores = np.zeros(len(hidden))
        for seat, made in turns.items():
            add_log_likelihoods(net, now, seat, made, hidden, workspace, scores)
        scores *= _TRUST
        return scores

    return score


def _shares(scores: Weights) -> Weights:
    """The chances that these log likelihoods give."""
    likelihoods = np.exp(scores - scores.max())
    return np.asarray(likelihoods / likelihoods.sum())
