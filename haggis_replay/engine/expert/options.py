"""Lists a player's options as moves of a log, ranked by the net's values.

Where a record has no suits, the values are averaged over samples of them.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from random import Random
from statistics import fmean

from haggis_replay.engine.encoding import BET_AMOUNTS, BET_SHIFT, CARDS, CODE_SHIFT, encode_reading
from haggis_replay.engine.expert.evaluate import (
    EncodedView,
    Estimate,
    encode_view,
    evaluate_bets,
    evaluate_moves,
    evaluate_position,
)
from haggis_replay.errors import HaggisError
from haggis_replay.logs.notation import card_names
from haggis_replay.logs.records import Move, Round
from haggis_replay.play.board import Board, run_of
from haggis_replay.play.run import Run, run_round, seat_of
from haggis_replay.play.suit_sampling import with_sampled_suits
from haggis_replay.rules import cards as c
from haggis_replay.rules.combinations import readings

SUIT_SAMPLES = 8
"""How many ways of filling in the suits are tried, when a record has bare ranks."""


@dataclass(slots=True)
class Option:
    """A play, pass, bet or gift that a player may choose, with its value."""

    move: Move
    words: str
    """The move as one would type it in `haggis record`."""
    encoded: dict[int, int] = field(default_factory=dict)
    """Its best encoding in each sample of the suits that allows it, by the sample's index."""
    estimates: dict[int, Estimate] = field(default_factory=dict)
    """The net's value in each of those samples."""
    value: float = 0.0
    out_first: float = 0.0
    possible: float = 1.0
    """The share of the samples that allow it."""


class PlayerView:
    """What one player knows of a legal round, and their options at any point of it."""

    def __init__(self, run: Run, seat: int) -> None:
        self.player, self.seat = run.players[seat], seat
        hand = run.record.hands.get(self.player)
        if not hand:
            raise HaggisError(f"{self.player}'s hand is not known, and the expert needs it")
        self._suited = c.mask([name for name in hand.split() if name in c.CARDS]) | c.WILDS
        self._players, self._rules, self._moves = run.players, run.state.rules, run.moves_made
        self._records = [Round({self.player: hand}, None, self._moves)]
        self._runs = self._runs_from_deal(run.made)
        if self._runs[0].lacks_suits:
            seen, random = self._records[0], Random(hand)
            self._records = [
                with_sampled_suits(seen, run.players, self._rules, random)
                for _ in range(SUIT_SAMPLES)
            ]
            self._runs = self._runs_from_deal(run.made)

    def views(self, made: int, leader: int | None) -> list[EncodedView]:
        """The position after `made` moves, once for each sample of the suits.

        If nobody is known to lead, each sample is repeated for every possible leader.
        """
        runs = self._runs_after(made)
        lead = runs[0].lead()
        leaders = [lead[1]] if lead else range(len(self._players)) if leader is None else [leader]
        return [encode_view(run, self.seat, first) for run in runs for first in leaders]

    def moves(self, views: Sequence[EncodedView]) -> list[Option]:
        """The plays and the pass, best first."""
        options: dict[tuple[str, str], Option] = {}
        for sample, view in enumerate(views):
            for encoded, estimate in evaluate_moves(view).items():
                cards, declared, has_choice = _decode(encoded, self._suited)
                if not (option := options.get((cards, declared))):
                    move = Move(self.player, cards or None, declared or None, passed=not cards)
                    option = options[cards, declared] = Option(move, cards or "pass")
                if has_choice:
                    option.words = f"{cards} as {declared}"
                if sample not in option.encoded or estimate > option.estimates[sample]:
                    option.encoded[sample], option.estimates[sample] = encoded, estimate
        return _ranked(options.values(), len(views))

    def option_played(self, options: Sequence[Option], number: int) -> Option:
        """The option that was played as move `number`. If several fit the record, the best."""
        move = (self._records[0].moves or [])[number - 1]
        cards = _cards_text(c.mask((move.play or "").split()), self._suited)
        declared = self._moves[number - 1].declared
        return next(
            option
            for option in options
            if option.move.play == (cards or None) and declared in (None, option.move.declared)
        )

    def bets(self, views: Sequence[EncodedView]) -> list[Option]:
        """Each size of bet, and none, best first."""
        options: dict[int, Option] = {}
        for sample, view in enumerate(views):
            for encoded, estimate in evaluate_bets(view).items():
                amount = BET_AMOUNTS[encoded >> BET_SHIFT & 3]
                bet = Option(Move(self.player, bet=amount), f"bet {amount}")
                option = options.setdefault(amount, bet)
                option.encoded[sample], option.estimates[sample] = encoded, estimate
        return _ranked(options.values(), len(views))

    def gifts(self, views: Sequence[EncodedView], totals: Sequence[int] | None) -> list[Option]:
        """The opponents who may be given a bombed trick, the one with fewer points first.

        The choice does not change the giver's margin.
        """
        value, out_first = self.estimate(views)
        scores = views[0].now["banked"][: len(self._players)] + (totals or 0)
        names = [self._players[seat] for seat in scores.argsort(kind="stable") if seat != self.seat]
        return [
            Option(Move(self.player, give=name), f"give {name}", value=value, out_first=out_first)
            for name in names
        ]

    def estimate(self, views: Sequence[EncodedView]) -> Estimate:
        """The value of the position, averaged over the samples."""
        estimates = [evaluate_position(view.now, self.seat) for view in views]
        return Estimate(*map(fmean, zip(*estimates, strict=True)))

    def _runs_after(self, made: int) -> list[Run]:
        """Each sample's run after `made` moves. Going forward reuses the last call's runs."""
        if made < self._runs[0].made:
            self._runs = self._runs_from_deal(made)
        for sample, record in enumerate(self._records):
            for move in (record.moves or [])[self._runs[sample].made : made]:
                self._runs[sample] = self._runs[sample].after(move, leader=None)
        return self._runs

    def _runs_from_deal(self, made: int) -> list[Run]:
        so_far = (Round(r.hands, None, (r.moves or [])[:made]) for r in self._records)
        return [run_round(record, self._players, self._rules) for record in so_far]


def view_of_board(
    board: Board, player: str, whole: Run | None = None
) -> tuple[PlayerView, list[EncodedView]]:
    """A player's view of a board, and its encoded samples.

    `whole` is the board's round with its later moves, which narrow down any unknown suits.
    """
    if board.turn is None:
        raise HaggisError("the round is over, so there is nothing to choose")
    player_view = PlayerView(whole or run_of(board), seat_of(player, board.players))
    return player_view, player_view.views(run_of(board).made, board.players.index(board.turn))


def _ranked(options: Iterable[Option], samples: int) -> list[Option]:
    """The options, best first, each with its value averaged over the samples.

    An option that needs certain suits is valued by its lead, in the samples that allow it, over the
    best option that all samples allow.
    """
    ranked = list(options)
    always = (option for option in ranked if len(option.encoded) == samples)
    baseline = max(always, key=lambda option: sum(e.value for e in option.estimates.values()))
    value, out_first = map(fmean, zip(*baseline.estimates.values(), strict=True))
    for option in ranked:
        option.value, option.out_first, n = value, out_first, len(option.encoded)
        for sample, estimate in option.estimates.items():
            option.value += (estimate.value - baseline.estimates[sample].value) / n
            option.out_first += (estimate.out_first - baseline.estimates[sample].out_first) / n
        option.out_first, option.possible = min(max(option.out_first, 0), 1), n / samples
    return sorted(ranked, key=lambda option: -option.value)


@lru_cache(maxsize=1 << 14)
def _decode(encoded: int, suited: c.Cards) -> tuple[str, str, bool]:
    """An encoded move's cards and declaration, and whether the cards have other readings."""
    if not encoded:
        return "", "", False
    possible = readings(encoded & CARDS)
    reading = next(r for r in possible if encode_reading(r) == encoded >> CODE_SHIFT)
    return _cards_text(encoded & CARDS, suited), reading.declaration, len(possible) > 1


def _cards_text(cards: c.Cards, suited: c.Cards) -> str:
    """Cards as text, without the suits that were only sampled."""
    if not cards & ~suited:
        return c.text(cards)
    names = (name if c.CARDS[name] & suited else name[:-1] for name in c.names(cards))
    return " ".join(card_names(" ".join(names)))
