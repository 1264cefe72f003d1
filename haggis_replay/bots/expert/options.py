"""A player's options in the words of a log, valued over samples of any suits that are unknown."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from random import Random
from statistics import fmean
from typing import NamedTuple

import numpy as np

from haggis_replay.bots.expert import mind
from haggis_replay.bots.expert.mind import Estimate
from haggis_replay.bots.expert.moves import CARDS, CODE_SHIFT
from haggis_replay.bots.expert.rollouts import FIRST, MARGIN
from haggis_replay.bots.expert.state import AMOUNTS, BET_SHIFT
from haggis_replay.bots.expert.views import View, view_of
from haggis_replay.bots.solver.layout import encode
from haggis_replay.errors import HaggisError
from haggis_replay.logs.notation import card_names
from haggis_replay.logs.records import Move, Round
from haggis_replay.play.run import Run, run_round
from haggis_replay.play.suit_sampling import with_sampled_suits
from haggis_replay.rules import cards as c
from haggis_replay.rules.combinations import readings

SUIT_SAMPLES = 8
_QUICK_ERROR, _ROLLOUT_ERROR = 9.0, 4.0
"""The spread of the net's error in a difference between options, and that of endless rollouts."""


class Effort(NamedTuple):
    deals: int
    depth: int
    """How many moves are made after the option, before the critic is asked."""


@dataclass(slots=True)
class Option:
    move: Move
    words: str
    """As `record` takes it."""
    forms: dict[int, int] = field(default_factory=dict)
    """Its best compiled form, in each sample of the suits that allows it."""
    estimates: dict[int, Estimate] = field(default_factory=dict)
    value: float = 0.0
    out_first: float = 0.0
    possible: float = 1.0
    """The share of the samples that allow it."""


class Standpoint:
    """All that one player knows of a legal round, after any number of its moves."""

    def __init__(self, run: Run, seat: int) -> None:
        self.player, self.seat = run.players[seat], seat
        hand = run.record.hands.get(self.player)
        if not hand:
            raise HaggisError(f"{self.player}'s hand is not known, and the expert needs it")
        self._suited = c.mask([name for name in hand.split() if name in c.CARDS]) | c.WILDS
        self._players, self._rules, self._moves = run.players, run.state.rules, run.moves_made
        self._records = [Round({self.player: hand}, None, self._moves)]
        if self._run(self._records[0], run.made).lacks_suits:
            seen, random = self._records[0], Random(hand)
            self._records = [
                with_sampled_suits(seen, run.players, self._rules, random)
                for _ in range(SUIT_SAMPLES)
            ]

    def views(self, made: int, leader: int | None) -> list[View]:
        """One for each sample of the suits and, if nobody is known to lead, for each leader."""
        runs = [self._run(record, made) for record in self._records]
        lead = runs[0].lead()
        leaders = [lead[1]] if lead else range(len(self._players)) if leader is None else [leader]
        return [view_of(run, self.seat, first) for run in runs for first in leaders]

    def moves(self, views: Sequence[View]) -> list[Option]:
        """The plays and the pass, best first."""
        options: dict[tuple[str, str], Option] = {}
        for sample, view in enumerate(views):
            for form, estimate in mind.weigh_moves(view).items():
                cards, declared, has_choice = _named(form, self._suited)
                if not (option := options.get((cards, declared))):
                    move = Move(self.player, cards or None, declared or None, passed=not cards)
                    option = options[cards, declared] = Option(move, cards or "pass")
                if has_choice:
                    option.words = f"{cards} as {declared}"
                if sample not in option.forms or estimate > option.estimates[sample]:
                    option.forms[sample], option.estimates[sample] = form, estimate
        return _ranked(options.values(), len(views))

    def among(self, options: Sequence[Option], number: int) -> Option:
        """The best of the options that the round's move of this number may have been."""
        move = (self._records[0].moves or [])[number - 1]
        cards = _bare(c.mask((move.play or "").split()), self._suited)
        declared = self._moves[number - 1].declared
        return next(
            option
            for option in options
            if option.move.play == (cards or None) and declared in (None, option.move.declared)
        )

    def bets(self, views: Sequence[View]) -> list[Option]:
        """Each size of bet, and none, best first."""
        options: dict[int, Option] = {}
        for sample, view in enumerate(views):
            for form, estimate in mind.weigh_bets(view).items():
                amount = AMOUNTS[form >> BET_SHIFT & 3]
                bet = Option(Move(self.player, bet=amount), f"bet {amount}")
                option = options.setdefault(amount, bet)
                option.forms[sample], option.estimates[sample] = form, estimate
        return _ranked(options.values(), len(views))

    def gifts(self, views: Sequence[View], totals: Sequence[int] | None) -> list[Option]:
        """Either leaves the giver's margin the same, so first comes the player who is behind."""
        value, out_first = self.standing(views)
        scores = views[0].now["banked"][: len(self._players)] + (totals or 0)
        names = [self._players[seat] for seat in scores.argsort(kind="stable") if seat != self.seat]
        return [
            Option(Move(self.player, give=name), f"give {name}", value=value, out_first=out_first)
            for name in names
        ]

    def standing(self, views: Sequence[View]) -> Estimate:
        """What the position is worth, with no option in mind."""
        estimates = [mind.weigh_position(view.now, self.seat) for view in views]
        return Estimate(*map(fmean, zip(*estimates, strict=True)))

    def _run(self, record: Round, made: int) -> Run:
        so_far = Round(record.hands, None, (record.moves or [])[:made])
        return run_round(so_far, self._players, self._rules)


def roll(
    views: Sequence[View], options: Sequence[Option], effort: Effort, seed: int = 0
) -> tuple[np.ndarray, np.ndarray]:
    """`mind.roll`, over the samples of suits that allow all these options."""
    samples = [n for n in range(len(views)) if all(n in option.forms for option in options)]
    deals = -(-effort.deals // len(samples))
    parts = [
        mind.roll(views[n], [option.forms[n] for option in options], deals, effort.depth, seed)
        for n in samples
    ]
    endings, shares = map(np.concatenate, zip(*parts, strict=True))
    return endings, shares / len(samples)


def reconsider(
    views: Sequence[View],
    options: Sequence[Option],
    effort: Effort,
    position: Sequence[Option] = (),
) -> None:
    """Move each option's lead over the first towards what rollouts give, as far as is sure.

    With every option of the `position`, the first's own figures move too, and the rest with them.
    """
    endings, shares = roll(views, options, effort)
    gains = endings - endings[:, :1]
    means = np.tensordot(shares, gains, 1)
    variances = shares @ (gains - means)[..., MARGIN] ** 2 * (shares @ shares)
    first = options[0]
    for option, mean, variance in zip(options[1:], means[1:], variances[1:], strict=True):
        trust = _QUICK_ERROR**2 / (_QUICK_ERROR**2 + float(variance) + _ROLLOUT_ERROR**2)
        option.value += trust * (first.value + float(mean[MARGIN]) - option.value)
        option.out_first += trust * (first.out_first + float(mean[FIRST]) - option.out_first)
    value = chance = 0.0
    if position:  # trusted as far as the last option's lead was
        rolled = shares @ endings[:, 0]
        value = trust * (float(rolled[MARGIN]) - first.value)
        chance = trust * (float(rolled[FIRST]) - first.out_first)
    shift(position or options, value, chance)


def shift(options: Iterable[Option], value: float, chance: float) -> None:
    """Move options alike, and bring each chance within 0 and 1."""
    for option in options:
        option.value += value
        option.out_first = min(max(option.out_first + chance, 0), 1)


def _ranked(options: Iterable[Option], samples: int) -> list[Option]:
    """An option that needs certain suits is valued by its lead over the best that needs none."""
    ranked = list(options)
    always = (option for option in ranked if len(option.forms) == samples)
    sure = max(always, key=lambda option: sum(e.value for e in option.estimates.values()))
    value, out_first = map(fmean, zip(*sure.estimates.values(), strict=True))
    for option in ranked:
        option.value, option.out_first, n = value, out_first, len(option.forms)
        for sample, estimate in option.estimates.items():
            option.value += (estimate.value - sure.estimates[sample].value) / n
            option.out_first += (estimate.out_first - sure.estimates[sample].out_first) / n
        option.out_first, option.possible = min(max(option.out_first, 0), 1), n / samples
    return sorted(ranked, key=lambda option: -option.value)


@lru_cache(maxsize=1 << 14)
def _named(form: int, suited: c.Cards) -> tuple[str, str, bool]:
    """A move's cards, its reading, and whether the cards have other readings."""
    if not form:
        return "", "", False
    possible = readings(form & CARDS)
    reading = next(r for r in possible if encode(r) == form >> CODE_SHIFT)
    return _bare(form & CARDS, suited), reading.declaration, len(possible) > 1


def _bare(cards: c.Cards, suited: c.Cards) -> str:
    """Cards as text, without the suits that were only sampled."""
    if not cards & ~suited:
        return c.text(cards)
    names = (name if c.CARDS[name] & suited else name[:-1] for name in c.names(cards))
    return " ".join(card_names(" ".join(names)))
