"""Deals of the cards that a player has not seen, weighted by how well they explain the play."""

import zlib
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from haggis_replay.engine.encoding import CARDS, NO_MOVE, PASS, Moves, Records
from haggis_replay.engine.expert.first_look import thread_workspaces
from haggis_replay.engine.expert.net import load_nets
from haggis_replay.engine.expert.rollouts import move_costs
from haggis_replay.engine.expert.rules import STATE
from haggis_replay.engine.expert.view import EncodedView
from haggis_replay.rules import cards as c

Weights = NDArray[np.float64]

_OVERSAMPLING = 4
"""How many deals are drawn for each one that is kept."""
_LATEST_MOVES, _LATEST_PLAYS = 2, 5
"""The evidence: this many of the opponents' latest moves and plays, and their first plays."""
_TEMPERATURE = 4.0
"""A move that costs this many points is taken to be e times less likely than the best."""
_MOVE_FLOOR, _BET_FLOOR = 0.02, 0.15
"""The least likelihood of a move and of a bet, so that no surprise rules a hand out."""
_BET_THRESHOLD, _BET_SPREAD = 0.52, 0.06
"""The chance of going out first above which a player bets, and the noise in judging it."""
_STEEPEST_TILT = {2: 1.5, 3: 0.3}
"""By the number of players, per standard deviation of the deals' values. With three the values
vary so little that a steep tilt would follow the net's error, and leave few deals that count."""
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
    """About `count` likely deals, in random order. They depend only on the views and the seed."""
    random = _generator(views[0], seed)
    deals = _joined(views, [_likely(view, -(-count // len(views)), random) for view in views])
    order = random.permutation(len(deals.weights))
    return Deals(deals.states[order], deals.weights[order], deals.samples[order])


def tilted(deals: Deals, values: NDArray[np.float64], mean: float) -> Deals:
    """The deals, with weights tilted exponentially to bring these values' mean near `mean`."""
    standardised = (values - values.mean()) / (values.std() or 1)
    steepest = _STEEPEST_TILT[int(deals.states["seats"][0])]
    slopes = np.linspace(-steepest, steepest, 121)
    weights = deals.weights * np.exp(np.outer(slopes, standardised))
    weights /= weights.sum(axis=1, keepdims=True)
    return deals._replace(weights=weights[abs(weights @ values - mean).argmin()])


def random_deals(view: EncodedView, count: int) -> Deals:
    """Deals that are all equally likely, whatever the opponents have done."""
    return _joined([view], [(_random_hands(view, count, _generator(view, 0)), np.ones(count))])


def all_deals(views: Sequence[EncodedView]) -> Deals:
    """Every deal that is possible in a two-player round."""
    parts = []
    for view in views:
        other = 1 - view.seat
        hands = list(map(sum, combinations(c.singles(view.unseen), view.hidden(other))))
        hidden = np.zeros((len(hands), 3), np.int64)
        hidden[:, other] = hands
        weights = np.ones(len(hands))
        for step in _evidence(view) if len(hands) > 1 else ():
            weights *= _likelihoods(view, step, hidden)
        parts.append((hidden, (1 - _EVEN_SHARE) * weights / weights.mean() + _EVEN_SHARE))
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
    """Up to `count` sets of hidden hands. More are drawn, and each piece of evidence drops some."""
    steps = _evidence(view)
    hidden = _random_hands(view, count * (_OVERSAMPLING if steps else 1), random)
    weights = np.ones(len(hidden))
    for done, step in enumerate(steps, 1):
        weights *= _likelihoods(view, step, hidden)
        kept, weights = _thinned(weights, count * _OVERSAMPLING ** (1 - done / len(steps)), random)
        hidden = hidden[kept]
    # Otherwise a few deals can carry most of the weight, and their noise costs more than this bias.
    return hidden, np.sqrt(weights)


def _random_hands(view: EncodedView, count: int, random: np.random.Generator) -> Moves:
    """The natural cards of each opponent, by deal and seat, drawn from the unseen ones."""
    unseen = np.array(c.singles(view.unseen), np.int64)
    shuffled = random.permuted(np.tile(unseen, (count, 1)), axis=1)
    ends = np.cumsum([view.hidden(seat) for seat in range(3)])
    return np.stack([part.sum(axis=1) for part in np.hsplit(shuffled, ends)[:3]], axis=1)


def _thinned(
    weights: Weights, count: float, random: np.random.Generator
) -> tuple[NDArray[np.intp], Weights]:
    """The indexes of about `count` different deals, and weights that keep their means unbiased.

    Deals above a threshold all stay. The others stay with a chance in proportion to their weight.
    """
    if count >= len(weights):
        return np.arange(len(weights)), weights
    rising = np.sort(weights)
    places = count - np.arange(len(weights))[::-1]  # left for this deal and the lighter ones
    threshold = (rising.cumsum()[places > 0] / places[places > 0]).min()
    drawn = np.floor(np.minimum(weights / threshold, 1).cumsum() + random.random())
    kept = np.flatnonzero(np.diff(drawn, prepend=0))
    return kept, np.maximum(weights[kept], threshold)


def _evidence(view: EncodedView) -> list[int]:
    """The steps of the round whose moves are used to weigh the deals, the latest first."""
    holders = [seat for seat in range(3) if view.hidden(seat)]
    steps = np.flatnonzero(np.isin(view.movers, holders) & (view.options & NO_MOVE == 0))[::-1]
    plays = [step for step in steps if view.options[step] != PASS]
    first_plays = [step for step in plays if _could_bet(view, step)]
    chosen = {*steps[:_LATEST_MOVES], *plays[:_LATEST_PLAYS], *first_plays}
    return sorted(map(int, chosen), reverse=True)


def _could_bet(view: EncodedView, step: int) -> bool:
    """Whether a step is a player's first play, which shows whether they chose to bet."""
    state = view.past[step]
    is_full = int(state["hands"][view.movers[step]]).bit_count() == c.HAND_SIZE
    return bool(is_full and view.options[step] & CARDS and not state["outs"])


def _likelihoods(view: EncodedView, step: int, hidden: Moves) -> Weights:
    """How likely the move at a step was in each deal, up to a common factor."""
    mover, state = int(view.movers[step]), view.past[[step]][0]
    played_since = state["hands"][mover] & ~(view.now["hands"][mover] & c.NATURALS)
    costs, chances = np.zeros((2, len(hidden)), np.float32)
    net, workspace = load_nets(int(state["seats"])).player, thread_workspaces()[0]
    hands = hidden[:, mover] | played_since
    move_costs(net, state, mover, view.options[step], hands, workspace, costs, chances)
    likelihoods: Weights = _MOVE_FLOOR + np.exp(-costs / _TEMPERATURE, dtype=float)
    if _could_bet(view, step):
        would_bet = 1 / (1 + np.exp((_BET_THRESHOLD - chances) / _BET_SPREAD))
        likelihoods *= _BET_FLOOR + (would_bet if state["bets"][mover] else 1 - would_bet)
    return likelihoods
