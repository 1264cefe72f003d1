"""Re-executes one recorded round through the rules."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from operator import length_hint
from typing import Literal

from haggis_replay.logs.records import Move, Round
from haggis_replay.rules.breaches import Illegal
from haggis_replay.rules.combinations import read_play
from haggis_replay.rules.deal import Deal, check_deal
from haggis_replay.rules.round import RoundState
from haggis_replay.rules.rulesets import RuleSet
from haggis_replay.rules.scoring import Points, score_round


@dataclass(slots=True)
class Run:
    """How far a round went."""

    record: Round
    players: Sequence[str]
    state: RoundState
    made: int = 0
    """How many of the moves were legal."""
    illegal: Illegal | None = None
    bad_deal: bool = False
    points: list[Points] | None = None

    @property
    def legal_moves(self) -> list[Move]:
        return (self.record.moves or [])[: self.made]

    @property
    def refused_move(self) -> Move | None:
        moves = self.record.moves
        return moves[self.made] if moves and self.illegal and not self.bad_deal else None

    @property
    def is_sheet_line(self) -> bool:
        return not self.record.moves and bool(self.record.scores)

    @property
    def stops_early(self) -> bool:
        return not (self.state.over or self.illegal or self.is_sheet_line)

    def lead(self) -> tuple[int, int] | None:
        """The number of the first play or pass, and its seat."""
        for number, move in enumerate(self.record.moves or (), 1):
            if number > self.made + 1 or self.bad_deal:
                break
            if move.play or move.passed:
                return number, self.players.index(move.player)
        return None

    def states(self) -> Iterator[RoundState]:
        """One state, yielded after the deal and again after each legal move."""
        state, seats = RoundState(self.state.rules, self.state.deal), seats_of(self.players)
        yield state
        for move in self.legal_moves:
            make_moves(state, [move], seats)
            yield state


def kind_of(move: Move) -> Literal["play", "pass", "give", "bet"]:
    return "play" if move.play else "pass" if move.passed else "give" if move.give else "bet"


def seats_of(players: Sequence[str]) -> dict[str, int]:
    return {player: seat for seat, player in enumerate(players)}


def run_round(record: Round, players: Sequence[str], rules: RuleSet) -> Run:
    hands = [record.hands.get(player, "").split() for player in players]
    try:
        state = RoundState(rules, check_deal(hands, (record.haggis or "").split()))
    except Illegal as illegal:
        undealt = RoundState(rules, Deal([0] * len(players)))
        return Run(record, players, undealt, 0, illegal, bad_deal=True)
    moves = record.moves or []
    to_make = iter(moves)
    try:
        make_moves(state, to_make, seats_of(players))
    except Illegal as illegal:
        return Run(record, players, state, len(moves) - length_hint(to_make) - 1, illegal)
    return Run(
        record, players, state, len(moves), points=score_round(state) if state.over else None
    )


def make_moves(state: RoundState, moves: Iterable[Move], seats: Mapping[str, int]) -> None:
    for move in moves:
        if move.play:
            state.play(seats[move.player], read_play(move.play, move.declared))
        elif move.passed:
            state.pass_turn(seats[move.player])
        elif move.give:
            state.give(seats[move.player], seats[move.give])
        else:
            state.bet(seats[move.player], move.bet or 0)
