"""Lists a player's options as moves of a log, ranked by the net's values.

Where a record has no suits, the values are averaged over samples of them.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from statistics import fmean

from haggis_replay.engine.encoding import BET_AMOUNTS, BET_SHIFT, CARDS, CODE_SHIFT, encode_reading
from haggis_replay.engine.expert.first_look import (
    Estimate,
    evaluate_bets,
    evaluate_moves,
    evaluate_position,
)
from haggis_replay.engine.expert.view import EncodedView, encode_view
from haggis_replay.errors import HaggisError
from haggis_replay.logs.notation import CARD_RANKS, card_names
from haggis_replay.logs.records import Move, Round
from haggis_replay.play.board import Board, logged_suits_of, run_of, standing_of
from haggis_replay.play.known_cards import named_among
from haggis_replay.play.run import Run, run_round, seat_of
from haggis_replay.play.suit_sampling import suit_samples
from haggis_replay.play.suit_search import read_bare_play
from haggis_replay.rules import cards as c
from haggis_replay.rules.combinations import Reading, readings


@dataclass(slots=True, eq=False)
class Option:
    """A play, pass, bet or gift that a player may choose, with its value."""

    move: Move
    words: str
    """The move as one would type it in `haggis record`."""
    encoded: dict[int, int] = field(default_factory=dict)
    """Its best encoding in each sample of the suits that allows it, by the sample's index."""
    estimates: dict[int, Estimate] = field(default_factory=dict)
    """The net's value in each of those samples."""
    first_look: float = 0.0
    """The net's value. A search changes `value`, and leaves this."""
    value: float = 0.0
    out_first: float = 0.0
    possible: float = 1.0
    """The share of the samples that allow it."""
    win_chance: float | None = None
    basis: str = "net"


class PlayerView:
    """What one player knows of a legal round, and their options at any point of it."""

    def __init__(self, run: Run, seat: int, samples: Sequence[Round] | None = None) -> None:
        self.player, self.seat = run.players[seat], seat
        self.players, self.rules = run.players, run.state.rules
        hand = run.record.hands.get(self.player)
        if not hand:
            raise HaggisError(f"{self.player}'s hand is not known, and the expert needs it")
        self.chooses_gifts = len(self.players) == 3 and self.rules.bomb_trick == "chosen"
        self._suited = named_among(hand.split()) | c.WILDS
        self._records = samples or suit_samples(run, self.player)
        self._runs: list[Run] = []

    def views(self, made: int, leader: int) -> list[EncodedView]:
        """The position after `made` moves, for each sample of the suits. `leader` leads first."""
        return [encode_view(run, self.seat, leader) for run in self.runs_after(made)]

    def gift_due(self, made: int) -> int | None:
        """The points of a trick that this player has just won with a bomb, if it is to be given."""
        run = self.runs_after(made)[0]
        following = (self._records[0].moves or [])[made : made + 1]
        is_due = run.state.giver == self.seat or any(move.give for move in following)
        return run.state.tricks[-1].points * self.chooses_gifts if is_due else None

    def moves(self, views: Sequence[EncodedView]) -> list[Option]:
        """The plays and the pass, best first."""
        options: dict[str, Option] = {}
        by_ranks: dict[int, Option] = {}  # the samples repeat each option in many suits
        for sample, view in enumerate(views):
            for encoded, estimate in evaluate_moves(view).items():
                sampled = encoded & CARDS & ~self._suited
                key = encoded ^ sampled | _rank_counts(sampled) << BET_SHIFT
                if not (option := by_ranks.get(key)):
                    cards, declared, words = _decode(encoded, self._suited)
                    move = Move(self.player, cards or None, declared or None, passed=not cards)
                    option = by_ranks[key] = options.setdefault(words, Option(move, words))
                if sample not in option.encoded or estimate > option.estimates[sample]:
                    option.encoded[sample], option.estimates[sample] = encoded, estimate
        return _ranked(options.values(), len(views))

    def fits(self, option: Option, move: Move) -> bool:
        """Whether a play, pass or gift may be this option, whose suits may be left out."""
        offered, played = (option.move.play or "").split(), (move.play or "").split()
        return (
            option.move.give == move.give
            and move.declared in (None, option.move.declared)
            and [CARD_RANKS[name] for name in offered] == [CARD_RANKS[name] for name in played]
            and not named_among(played) & self._suited & ~named_among(offered)
        )

    def bets(self, views: Sequence[EncodedView]) -> list[Option]:
        """Each size of bet, and none, best first."""
        options: dict[int, Option] = {}
        for sample, view in enumerate(views):
            for encoded, estimate in evaluate_bets(view).items():
                amount = BET_AMOUNTS[encoded >> BET_SHIFT & 3]
                option = options.setdefault(amount, bet_option(self.player, amount))
                option.encoded[sample], option.estimates[sample] = encoded, estimate
        return _ranked(options.values(), len(views))

    def gifts(self, views: Sequence[EncodedView], totals: Sequence[int] | None) -> list[Option]:
        """The opponents who may be given a bombed trick, the one with fewer points first.

        The choice does not change the giver's margin.
        """
        value, out_first = self.estimate(views)
        scores = views[0].now["banked"][: len(self.players)] + (totals or 0)
        names = [self.players[seat] for seat in scores.argsort(kind="stable") if seat != self.seat]
        return [
            Option(Move(self.player, give=name), f"give {name}", {}, {}, value, value, out_first)
            for name in names
        ]

    def estimate(self, views: Sequence[EncodedView]) -> Estimate:
        """The value of the position, averaged over the samples."""
        estimates = [evaluate_position(view.now, self.seat) for view in views]
        return Estimate(*map(fmean, zip(*estimates, strict=True)))

    def runs_after(self, made: int) -> list[Run]:
        """Each sample's run after `made` moves. Going forward reuses the last call's runs."""
        if not self._runs or made < self._runs[0].made:
            so_far = (Round(r.hands, None, (r.moves or [])[:made]) for r in self._records)
            self._runs = [run_round(record, self.players, self.rules) for record in so_far]
        for sample, record in enumerate(self._records):
            for move in (record.moves or [])[self._runs[sample].made : made]:
                self._runs[sample] = self._runs[sample].after(move, leader=None)
        return self._runs


def player_view_of(board: Board, player: str) -> PlayerView:
    """What a player knows of a board's round."""
    seat = seat_of(player, board.players)
    return PlayerView(run_of(board), seat, logged_suits_of(board, board.players[seat]))


def view_of_board(board: Board, player: str) -> tuple[PlayerView, list[EncodedView]]:
    """A player's view of a board with a choice still to come, and its encoded samples."""
    if board.turn is None:
        raise HaggisError("the round is over, so there is nothing to choose")
    player_view = player_view_of(board, player)
    return player_view, player_view.views(run_of(board).made, standing_of(board).leader or 0)


def bet_option(player: str, amount: int) -> Option:
    return Option(Move(player, bet=amount), f"bet {amount}")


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
        option.first_look = option.value
    return sorted(ranked, key=lambda option: -option.value)


@lru_cache(maxsize=1 << 14)
def _decode(encoded: int, suited: c.Cards) -> tuple[str, str, str]:
    """An encoded move's cards, its declaration, and its words, which declare only if they must."""
    if not (reading := decode_reading(encoded)):
        return "", "", "pass"
    cards, declared = _cards_text(encoded & CARDS, suited), reading.declaration
    is_bare = encoded & CARDS & ~suited
    possible = read_bare_play(cards, None).readings if is_bare else readings(encoded & CARDS)
    has_choice = any(other.declaration != declared for other in possible)
    return cards, declared, f"{cards} as {declared}" if has_choice else cards


@lru_cache(maxsize=1 << 14)
def _rank_counts(cards: c.Cards) -> int:
    """A number that is equal only for cards of the same ranks."""
    return sum(8**rank for rank in c.ranks_in(cards))


def decode_reading(encoded: int) -> Reading | None:
    """How an encoded option's cards are read; None for a pass."""
    code = encoded >> CODE_SHIFT & (1 << BET_SHIFT - CODE_SHIFT) - 1
    return next(r for r in readings(encoded & CARDS) if encode_reading(r) == code) if code else None


def _cards_text(cards: c.Cards, suited: c.Cards) -> str:
    """Cards as text, without the suits that were only sampled."""
    if not cards & ~suited:
        return c.text(cards)
    names = (name if c.CARDS[name] & suited else name[:-1] for name in c.names(cards))
    return " ".join(card_names(" ".join(names)))
