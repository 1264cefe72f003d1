"""Runs one recorded round through the rules, and lists what each move brought about."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import partial
from operator import length_hint
from typing import Literal, NamedTuple

from msgspec import Struct, structs

from haggis_replay.errors import HaggisError, unknown
from haggis_replay.logs.notation import name_key
from haggis_replay.logs.records import Move, Round
from haggis_replay.play.bare_round import BareRound
from haggis_replay.play.known_cards import with_whole_hands
from haggis_replay.play.suit_search import GAME_STEPS
from haggis_replay.rules import cards as c
from haggis_replay.rules.combinations import Reading
from haggis_replay.rules.round import Deal, Illegal, RoundState, check_deal
from haggis_replay.rules.rulesets import RuleSet
from haggis_replay.rules.scoring import Points, score_round


class Run(Struct):
    """A recorded round, run through the rules up to its end or its first illegal move."""

    record: Round
    players: Sequence[str]
    state: RoundState
    made: int = 0
    """How many moves were made: all of them, or those before the first illegal one."""
    illegal: Illegal | None = None
    bad_deal: bool = False
    points: list[Points] | None = None

    @property
    def moves_made(self) -> list[Move]:
        """The recorded moves before the first illegal one."""
        return (self.record.moves or [])[: self.made]

    @property
    def scores(self) -> list[int] | None:
        """Each seat's score, if the round was played out legally."""
        return list(map(sum, self.points)) if self.points else None

    @property
    def first_out(self) -> int | None:
        """The seat that went out first, if the round was played out legally."""
        return self.state.exits[0].seat if self.points else None

    @property
    def refused_move(self) -> Move | None:
        """The first illegal move, if there is one."""
        moves = self.record.moves
        return moves[self.made] if moves and self.illegal and not self.bad_deal else None

    @property
    def lacks_suits(self) -> bool:
        """Whether a card was logged without a suit. The state's suits then mean nothing."""
        return isinstance(self.state, BareRound)

    @property
    def suits_undecided(self) -> bool:
        """Whether plays were accepted only because the search for suits reached its limit."""
        return isinstance(self.state, BareRound) and self.state.undecided

    @property
    def search_steps(self) -> int:
        """How many of the game's `GAME_STEPS` the search for suits took in this round."""
        return self.state.steps_taken if isinstance(self.state, BareRound) else 0

    @property
    def has_only_scores(self) -> bool:
        """Whether the round has scores and no moves, as on a score sheet."""
        return not self.record.moves and bool(self.record.scores)

    @property
    def stops_early(self) -> bool:
        """Whether the moves are legal but stop before the round is over."""
        return not (self.state.over or self.illegal or self.has_only_scores)

    def lead(self) -> tuple[int, int] | None:
        """The move number and the seat of the first play or pass; None if there is none."""
        for number, move in enumerate(self.record.moves or (), 1):
            if number > self.made + 1 or self.bad_deal:
                break
            if move.play or move.passed:
                return number, self.players.index(move.player)
        return None

    def states(self) -> Iterator[RoundState]:
        """The state after the deal and after each move made. It is one object, changed in place."""
        state, seats = self.state.restarted(), seats_of(self.players)
        yield state
        for move in self.moves_made:
            make_moves(state, [move], seats)
            yield state

    def after(self, move: Move, leader: int | None) -> "Run":
        """This run with one more move. A legal move changes the state, which the two runs share."""
        state, made = self.state, self.made
        record = Round(self.record.hands, self.record.haggis, [*self.moves_made, move])
        if not self.lacks_suits and has_bare_ranks(move.play):
            return run_round(record, self.players, state.rules, leader)
        try:
            make_moves(state, [move], seats_of(self.players))
        except Illegal as illegal:
            return Run(record, self.players, state, made, illegal)
        return Run(record, self.players, state, made + 1, points=score_round(state))

    def copy(self) -> "Run":
        return structs.replace(self, state=self.state.copy())

    def seen_by(self, player: str, leader: int | None) -> "Run":
        """This run without the other hands, the haggis, or comments, which could reveal them."""
        hand = self.record.hands.get(player)
        moves = without_comments(self.record.moves or ())
        record = Round({player: hand} if hand else {}, None, moves)
        if self.lacks_suits:
            return run_round(record, self.players, self.state.rules, leader)
        state = self.state.seen_by(self.players.index(player))
        return Run(record, self.players, state, self.made, points=self.points)


def without_comments(moves: Iterable[Move]) -> list[Move]:
    """The moves without their free text, which could reveal a hand."""
    return [
        structs.replace(move, comment=None, extra=None) if move.comment or move.extra else move
        for move in moves
    ]


def has_bare_ranks(cards: str | None) -> bool:
    """Whether any of these cards is written without its suit."""
    return not all(map(c.CARDS.__contains__, (cards or "").split()))


def kind_of(move: Move) -> Literal["play", "pass", "give", "bet"]:
    return "play" if move.play else "pass" if move.passed else "give" if move.give else "bet"


def seats_of(players: Sequence[str]) -> dict[str, int]:
    return {player: seat for seat, player in enumerate(players)}


def seat_of(player: str, players: Sequence[str]) -> int:
    """The seat of a name, as a caller may type it. An unknown name raises `HaggisError`."""
    if player in players:
        return players.index(player)
    for seat, name in enumerate(players):
        if name_key(name) == name_key(str(player)):
            return seat
    raise HaggisError(unknown("player", player, players))


def run_round(
    record: Round,
    players: Sequence[str],
    rules: RuleSet,
    leader: int | None = None,
    steps: int = GAME_STEPS,
) -> Run:
    """Make a round's moves, up to the first that is illegal. With no `leader`, anyone may lead.

    `steps` limits the search for suits, to what the game's earlier rounds have left over.
    """
    try:
        return _run(record, players, rules, leader, _suited_round)
    except KeyError:  # a card without a suit; looking for one first would slow every other log
        return _run(record, players, rules, leader, partial(BareRound, steps=max(steps, 0)))


def known_record(run: Run) -> Round:
    """The legal part of a round, with each hand that is given or that follows from the plays."""
    legal = Round(run.record.hands, run.record.haggis, run.moves_made)
    return with_whole_hands(legal, run.players)


def with_known_hands(run: Run) -> Run:
    """The run of `known_record`."""
    return run_round(known_record(run), run.players, run.state.rules)


def _suited_round(rules: RuleSet, hands: list[list[str]], haggis: list[str]) -> RoundState:
    return RoundState(rules, check_deal(hands, haggis))


def _run(
    record: Round,
    players: Sequence[str],
    rules: RuleSet,
    leader: int | None,
    start: Callable[[RuleSet, list[list[str]], list[str]], RoundState],
) -> Run:
    hands = [record.hands.get(player, "").split() for player in players]
    try:
        state = start(rules, hands, (record.haggis or "").split())
    except Illegal as illegal:
        undealt = RoundState(rules, Deal([0] * len(players)))
        return Run(record, players, undealt, 0, illegal, bad_deal=True)
    state.turn = leader
    moves = record.moves or []
    to_make = iter(moves)
    try:
        make_moves(state, to_make, seats_of(players))
    except Illegal as illegal:
        return Run(record, players, state, len(moves) - length_hint(to_make) - 1, illegal)
    return Run(record, players, state, len(moves), points=score_round(state))


def make_moves(state: RoundState, moves: Iterable[Move], seats: Mapping[str, int]) -> None:
    """Make each move on the state. The first illegal one raises `Illegal`."""
    read = state.read
    for move in moves:
        if move.play:
            # With one argument, the cache of `read` is twice as quick.
            play = read(move.play, move.declared) if move.declared else read(move.play)
            state.play(seats[move.player], play)
        elif move.passed:
            state.pass_turn(seats[move.player])
        elif move.give:
            state.give(seats[move.player], seats[move.give])
        else:
            state.bet(seats[move.player], move.bet or 0)


class GoingOut(NamedTuple):
    """A player going out, and the size of the fullest hand at that moment."""

    place: int
    """1 for the first out, 2 for the second."""
    fullest_hand: int


class TrickEnd(NamedTuple):
    """The end of a trick: who won it, its card points, and whether a bomb won it."""

    winner: str
    points: int
    bombed: bool


class Gift(NamedTuple):
    """A trick that a bomb won, handed to an opponent."""

    giver: str
    receiver: str
    points: int


class Event(NamedTuple):
    """A move on a `Board`, and what it brought about. A field that does not apply is None.

    Args:
        move: The move.
        reading: How a play is read. If the moves so far leave several open, the preferred one.
        exit: If the player went out, their `place` and the size of the `fullest_hand` left.
        trick: If the move ended a trick, its `winner`, its `points`, and whether it was `bombed`.
        gift: If a trick won by a bomb was handed over, its `giver`, `receiver` and `points`. It
            comes with the `give` move or, where the bomber has no choice, with the trick.

    Example:
        >>> board = hr.Board.from_game("sample_logs/two_players.json", round=1)
        >>> board.history[-1].exit.place
        1
    """

    move: Move
    reading: Reading | None = None
    exit: GoingOut | None = None
    trick: TrickEnd | None = None
    gift: Gift | None = None


def history(run: Run) -> tuple[Event, ...]:
    """An event for each move that was made."""
    players, readings, states = run.players, iter(run.state.resolved_readings()), run.states()
    state, events = next(states), []
    for move in run.moves_made:
        exits, tricks, gift_was_due = len(state.exits), len(state.tricks), state.giver is not None
        state, out, end, gift = next(states), None, None, None
        if len(state.exits) > exits:
            out = GoingOut(len(state.exits), max(state.exits[-1].cards_left))
        if len(state.tricks) > tricks or gift_was_due:
            trick = state.tricks[-1]
            if not gift_was_due:
                end = TrickEnd(players[trick.winner], trick.points, trick.bombed)
            if trick.bombed and trick.receiver is not None:
                gift = Gift(players[trick.winner], players[trick.receiver], trick.points)
        events.append(Event(copy(move), next(readings) if move.play else None, out, end, gift))
    return tuple(events)
