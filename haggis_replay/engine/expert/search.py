"""Improves the values of a player's best options by rollouts in deals of the unseen cards."""

import zlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from haggis_replay.engine.encoding import Floats, Records
from haggis_replay.engine.expert.evaluate import EncodedView, thread_workspaces
from haggis_replay.engine.expert.net import load_nets
from haggis_replay.engine.expert.options import Option
from haggis_replay.engine.expert.rollouts import FIRST, MARGIN, SCORES, deal_likelihoods, play_deals
from haggis_replay.engine.expert.rules import STATE
from haggis_replay.rules import cards as c


class Effort(NamedTuple):
    """The size of a rollout."""

    deals: int
    depth: int
    """How many moves are made after the option, before the critic values the position."""


DEEP = Effort(deals=64, depth=6)

_MAX_CANDIDATES, _CANDIDATE_RANGE = 3, 10.0
"""`search` rolls out at most this many options, within this many points of the best."""

_OVERSAMPLING = 3
"""How many deals are sampled and weighed for each one that is rolled out."""
_NET_ERROR, _ROLLOUT_ERROR = 9.0, 4.0
"""Standard errors of the difference between two options: the net's, and unlimited rollouts'."""


def search(
    views: Sequence[EncodedView],
    options: list[Option],
    *also: Option,
    position: Sequence[Option] = (),
) -> None:
    """Refine the values of the best few options, and of those in `also`, in place.

    `options` are best first. Of options with the same value, only one is rolled out.
    """
    candidates: dict[float, Option] = {}
    for option in options:
        if len(candidates) < _MAX_CANDIDATES and option.value > options[0].value - _CANDIDATE_RANGE:
            candidates.setdefault(option.value, option)
    candidates |= {option.value: option for option in also}
    if len(candidates) > 1:
        equals = [
            (option, candidates[option.value]) for option in options if option.value in candidates
        ]
        refine(views, list(candidates.values()), DEEP, position=position)
        for option, candidate in equals:
            option.value, option.out_first = candidate.value, candidate.out_first


def refine(
    views: Sequence[EncodedView],
    options: Sequence[Option],
    effort: Effort,
    position: Sequence[Option] = (),
) -> None:
    """Move each option's lead over the first towards what rollouts give, in place.

    The noisier the rollouts, the less it moves. If `position` lists all the position's options, the
    first one's own value is corrected too, and all the others shift with it.
    """
    results, weights = rollout(views, options, effort)
    gains = results - results[:, :1]
    means = np.tensordot(weights, gains, 1)
    variances = weights @ (gains - means)[..., MARGIN] ** 2 * (weights @ weights)
    first = options[0]
    for option, mean, variance in zip(options[1:], means[1:], variances[1:], strict=True):
        trust = _NET_ERROR**2 / (_NET_ERROR**2 + float(variance) + _ROLLOUT_ERROR**2)
        option.value += trust * (first.value + float(mean[MARGIN]) - option.value)
        option.out_first += trust * (first.out_first + float(mean[FIRST]) - option.out_first)
    value = chance = 0.0
    if position:  # trusted as much as the last option's lead
        rolled = weights @ results[:, 0]
        value = trust * (float(rolled[MARGIN]) - first.value)
        chance = trust * (float(rolled[FIRST]) - first.out_first)
    shift(position or options, value, chance)


def shift(options: Iterable[Option], value: float, chance: float) -> None:
    """Add the same amounts to each option's value and chance, keeping chances within 0 and 1."""
    for option in options:
        option.value += value
        option.out_first = min(max(option.out_first + chance, 0), 1)


def rollout(
    views: Sequence[EncodedView], options: Sequence[Option], effort: Effort, seed: int = 0
) -> tuple[np.ndarray, np.ndarray]:
    """The rollouts' results by deal and option, and the weight of each deal.

    The deals are shared among the samples of suits that allow all these options.
    """
    samples = [n for n in range(len(views)) if all(n in option.encoded for option in options)]
    deals = -(-effort.deals // len(samples))
    parts = [
        _rollout_view(
            views[n], [option.encoded[n] for option in options], deals, effort.depth, seed
        )
        for n in samples
    ]
    results, weights = map(np.concatenate, zip(*parts, strict=True))
    return results, weights / len(samples)


def _rollout_view(
    view: EncodedView, options: Sequence[int], deals: int, depth: int, seed: int = 0
) -> tuple[Floats, Floats]:
    """`rollout` for one sample of the suits."""
    nets, workspaces = load_nets(int(view.now["seats"])), thread_workspaces()
    # Seeded only by what the seat has seen, so that the hidden cards cannot affect the result.
    seen = zlib.crc32(view.options.tobytes()), int(view.now["hands"][view.seat])
    random = np.random.default_rng([seed, *seen])
    sampled = _sample_deals(view, _OVERSAMPLING * deals, random)
    likelihoods = np.empty(len(sampled), np.float32)
    deal_likelihoods(
        nets.player, sampled, view.seat, view.movers, view.options, workspaces[0], likelihoods
    )
    # Systematic resampling: a deal is kept in proportion to its likelihood.
    cumulative = np.cumsum(likelihoods, dtype=float)
    points = (np.arange(deals) + random.random()) / deals * cumulative[-1]
    kept, times = np.unique(np.searchsorted(cumulative, points), return_counts=True)
    results = np.zeros((len(kept), len(options), SCORES + 3), np.float32)
    states = sampled[[*kept, 0]]
    play_deals(*nets, states, view.seat, np.array(options, np.int64), depth, workspaces, results)
    return results, (times / deals).astype(np.float32)


def _sample_deals(view: EncodedView, count: int, random: np.random.Generator) -> Records:
    """Starting states of the round, with the cards that the seat has not seen dealt at random."""
    states, now = np.full(count, view.start, STATE), view.now
    unseen = c.singles(int(now["unplayed"] & ~now["hands"][view.seat]))
    shuffled = random.permuted(np.tile(np.array(unseen, np.int64), (count, 1)), axis=1)
    for seat in set(range(now["seats"])) - {view.seat}:
        held = int(now["hands"][seat]) & c.NATURALS
        dealt, shuffled = np.hsplit(shuffled, [held.bit_count()])
        states["hands"][:, seat] ^= held ^ dealt.sum(axis=1)
    return states
