"""Lists what a player may do at a point of a round, as `Move`s ranked by the net's values.

Where a record has no suits, the values are averaged over samples of them.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from statistics import fmean

import numpy as np

from haggis_replay.engine.encoding import (
    BET_AMOUNTS,
    BET_SHIFT,
    CARDS,
    CODE_SHIFT,
    WILD_SHIFT,
    Moves,
    Records,
    encode_reading,
)
from haggis_replay.engine.expert.first_look import (
    VALUED,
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

_IMPOSSIBLE = np.array((-1, np.nan, np.nan), VALUED)
_COUNTED = (np.arange(c.ALL_RANKS + 1)[:, None] >> np.arange(9) & 1) @ 8 ** np.arange(9)
"""Each set of ranks with an octal digit for each rank, so that adding sets counts the ranks."""


@dataclass(slots=True, eq=False)
class Option:
    """A play, pass, bet or gift that a player may choose, with its value."""

    move: Move
    words: str
    """The move as one would type it in `haggis record`."""
    encoded: dict[int, int] = field(default_factory=dict)
    """Its best encoding in each sample of the suits that allows it, by the sample's index."""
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
        by_sample = [evaluate_moves(view) for view in views]
        samples = np.repeat(range(len(views)), [len(each) for each in by_sample])
        found = np.concatenate(by_sample)
        # The samples repeat each option in many suits, and only one of those is put into words.
        keys = _without_sampled_suits(found["option"], self._suited)
        _, distinct, copies = np.unique(keys, return_index=True, return_inverse=True)
        decoded = [_decode(encoded, self._suited) for encoded in found["option"][distinct].tolist()]
        moves = {
            words: Move(self.player, cards or None, declared or None, passed=not cards)
            for cards, declared, words in decoded
        }
        row_of = {words: row for row, words in enumerate(moves)}
        rows = np.array([row_of[words] for *_, words in decoded])[copies]
        table = np.full((len(moves), len(views)), _IMPOSSIBLE)
        best_first = np.argsort(-found["value"], kind="stable")
        cells, best = np.unique((rows * len(views) + samples)[best_first], return_index=True)
        table.flat[cells] = found[best_first[best]]
        return _ranked([Option(move, words) for words, move in moves.items()], table)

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
        table = np.stack([evaluate_bets(view) for view in views], axis=1)
        amounts = (BET_AMOUNTS[encoded >> BET_SHIFT & 3] for encoded in table["option"][:, 0])
        return _ranked([bet_option(self.player, amount) for amount in amounts], table)

    def gifts(self, views: Sequence[EncodedView], totals: Sequence[int] | None) -> list[Option]:
        """The opponents who may be given a bombed trick, the one with fewer points first.

        The choice does not change the giver's margin.
        """
        value, out_first = self.estimate(views)
        scores = views[0].now["banked"][: len(self.players)] + (totals or 0)
        names = [self.players[seat] for seat in scores.argsort(kind="stable") if seat != self.seat]
        return [
            Option(Move(self.player, give=name), f"give {name}", {}, value, value, out_first)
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


def _ranked(options: Sequence[Option], table: Records) -> list[Option]:
    """The options, best first, filled in from a `VALUED` for each of them in each sample.

    An option that needs certain suits is valued by its lead, in the samples that allow it, over the
    best option that all samples allow.
    """
    allowed = table["option"] != _IMPOSSIBLE["option"]
    baseline = table[np.nanargmax(table["value"].sum(axis=1))]
    values, firsts = (
        baseline[field].mean() + np.nanmean(table[field] - baseline[field], axis=1)
        for field in ("value", "out_first")
    )
    columns = table["option"], values, firsts.clip(0, 1), allowed.mean(axis=1)
    for option, encodings, *figures in zip(options, *map(np.ndarray.tolist, columns), strict=True):
        option.encoded = {n: encoded for n, encoded in enumerate(encodings) if encoded >= 0}
        option.value, option.out_first, option.possible = figures
        option.first_look = option.value
    return sorted(options, key=lambda option: -option.value)


def _without_sampled_suits(encoded: Moves, suited: c.Cards) -> Moves:
    """For each move, a number that is equal only for moves that differ just in sampled suits."""
    sampled = encoded & CARDS & ~suited
    rank_counts = sum(_COUNTED[sampled >> shift & c.ALL_RANKS] for shift in range(0, WILD_SHIFT, 9))
    return np.asarray(np.unique(encoded ^ sampled, return_inverse=True)[1] * 8**9 + rank_counts)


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
