"""`Board`: one round in play, on which moves are listed, made and taken back."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from copy import copy, deepcopy
from numbers import Integral
from os import PathLike
from random import Random
from typing import Any, NamedTuple, TypeAlias

from haggis_replay.errors import HaggisError, brief
from haggis_replay.logs import notation
from haggis_replay.logs.options import ReadOptions
from haggis_replay.logs.reader import game_from
from haggis_replay.logs.records import Game, Move, Round, checked
from haggis_replay.logs.validate import read_players
from haggis_replay.play.game import standing_before
from haggis_replay.play.known_cards import with_whole_hands
from haggis_replay.play.position import Position, RoundPositions
from haggis_replay.play.refusals import explain
from haggis_replay.play.run import (
    Event,
    Run,
    history,
    run_round,
    seat_of,
    with_known_hands,
    without_comments,
)
from haggis_replay.play.suit_sampling import suit_samples
from haggis_replay.rules import cards as c
from haggis_replay.rules.round import Deal, RoundState, shuffled_deal
from haggis_replay.rules.rulesets import RuleSet, rule_set
from haggis_replay.rules.standing import Standing

Rules: TypeAlias = str | Mapping[str, Any] | None


class _LoggedSuits(NamedTuple):
    """Samples of each known hand's suits, which fit the whole of a round that has none."""

    moves: list[Move]
    samples: dict[str, list[Round]]

    @classmethod
    def of(cls, whole: Run) -> "_LoggedSuits | None":
        if whole.lacks_suits and not whole.illegal:
            with suppress(HaggisError):  # then a hint samples them for the moves so far
                samples = {player: suit_samples(whole, player) for player in whole.record.hands}
                return cls(deepcopy(without_comments(whole.moves_made)), samples)
        return None

    def seen_by(self, player: str, made: int) -> "_LoggedSuits":
        """The player's own samples, without the moves that are still to come."""
        own = [Round(r.hands, None, (r.moves or [])[:made]) for r in self.samples.get(player, [])]
        return _LoggedSuits(self.moves[:made], {player: own})


class Board:
    """One round in play. Make one with `deal`, `from_hands` or `from_game`.

    Example:
        >>> board = hr.Board.deal(["North", "East"], rules="rulebook", seed=1)
        >>> while not board.is_over:
        ...     board.push(board.legal_moves()[-1])
        >>> list(board.scores)
        ['North', 'East']
    """

    def __init__(
        self,
        _run: Run,
        _standing: Standing,
        _viewer: str | None = None,
        _logged: "_LoggedSuits | None" = None,
    ) -> None:
        if _run.illegal:
            raise HaggisError(explain(_run).message)
        self._run, self._standing, self._viewer = _run, _standing, _viewer
        self._logged = _logged

    @classmethod
    def deal(
        cls, players: Sequence[str], *, rules: Rules = None, seed: int | str | None = None
    ) -> "Board":
        """A board with a newly shuffled deal.

        Args:
            players: Two or three names, in seat order. The first player leads.
            rules: The rule set, such as "rulebook". The default is "basic".
            seed: The same seed gives the same deal. Without one, the deal is random.

        Example:
            >>> hr.Board.deal(["North", "East"], seed=1)
            <Board of North, East after move 0: North's turn>
        """
        names = read_players(players)
        deal = shuffled_deal(len(names), _random(seed))
        return dealt_board(deal, names, rule_set(rules), Standing(leader=0))

    @classmethod
    def from_hands(
        cls,
        hands: Mapping[str, str | Sequence[str] | None],
        *,
        haggis: str | Sequence[str] | None = None,
        rules: Rules = None,
        leader: str | None = None,
        totals: Mapping[str, int] | None = None,
        target: int | None = None,
    ) -> "Board":
        """A board with the given hands, before the first move.

        Args:
            hands: Each player's 14 natural cards, in seat order; None for an unknown hand.
            haggis: The undealt cards, if they are known.
            rules: The rule set, such as "rulebook". The default is "basic".
            leader: Who must lead. Without one, anyone may.
            totals: Each player's game total before this round.
            target: The total that ends the game.

        Example:
            >>> hand = "2b 2r 3b 3r 4b 4r 5b 5r 6b 6r 7b 7r 8b 8r"
            >>> board = hr.Board.from_hands({"North": hand, "East": None})
            >>> len(board.hand("North")), board.hand("East")
            (17, None)
        """
        if not isinstance(hands, Mapping):
            raise HaggisError(f"hands are a dict from each player to cards, not {brief(hands)}")
        deal = {"hands": hands, "haggis": haggis, "moves": []}
        game = Game.from_dict(
            {"players": list(hands), "target": target, "totals": totals, "rounds": [deal]}
        )
        if game.totals and len(game.totals) < len(game.players):
            raise HaggisError(f"totals need a figure for every player, not {brief(totals)}")
        standing = Standing(
            None if leader is None else seat_of(leader, game.players),
            tuple(game.totals[player] for player in game.players) if game.totals else None,
            None if game.target == "none" else game.target,
        )
        return board_of(game.rounds[0], game.players, rule_set(rules), standing)

    @classmethod
    def from_game(
        cls,
        game: Game | str | PathLike[str],
        *,
        round: int | None = None,
        move: int | None = None,
        leader: str | None = None,
        rules: Rules = None,
        encoding: str | None = None,
        running_totals: bool = False,
        dates: str | None = None,
        columns: Mapping[str, str] | None = None,
    ) -> "Board":
        """A board at some move of a recorded game.

        A player knew their own cards, so the board keeps what the whole round shows of each hand.

        Args:
            game: A `Game`, or the path of a log.
            round: The round's number, from 1. The default is the last round.
            move: How many of the round's moves to make. The default is all of them.
            leader: Who must lead, if no card has been played by then.
            rules: A rule set to use in place of the log's own.
            encoding: The encoding of a file that is not Unicode, as for `read`.
            running_totals: Whether a score sheet holds running totals, as for `read`.
            dates: "dmy" or "mdy": the order of day and month in dates such as 03/04/2026.
            columns: What a score sheet's headings mean, such as `{"Giro": "round"}`.

        Example:
            >>> board = hr.Board.from_game("sample_logs/two_players.json", round=1, move=4)
            >>> len(board.history), board.totals
            (4, {'North': 0, 'East': 0})
        """
        game = game_from(game, ReadOptions(encoding, running_totals, dates, columns))
        if not game.rounds:
            raise HaggisError("the game has no rounds")
        for given in (round, move):
            if given is not None and not isinstance(given, Integral):
                raise HaggisError(f"round and move are whole numbers, not {brief(given)}")
        number = len(game.rounds) if round is None else round
        if number not in range(1, len(game.rounds) + 1):
            raise HaggisError(f"there is no round {number}: the last is round {len(game.rounds)}")
        record, chosen_rules = game.rounds[number - 1], rule_set(rules or game.rules)
        moves = record.moves or []
        if move is not None and move not in range(len(moves) + 1):
            raise HaggisError(f"round {number} has no move {move}: it stops at move {len(moves)}")
        standing = standing_before(game, number, chosen_rules)
        if leader is not None:
            standing = standing._replace(leader=seat_of(leader, game.players))
        led = next((m for m in moves[: None if leader is None else move] if m.play), None)
        if led:
            standing = standing._replace(leader=game.players.index(led.player))
        start = Round(dict(record.hands), record.haggis, deepcopy(moves[:move]))
        run = run_round(start, tuple(game.players), chosen_rules, standing.leader)
        if run.illegal:
            why = explain(run)
            where = f"round {number}, move {why.move}" if why.move else f"round {number}"
            raise HaggisError(f"{where}: {why.message}")
        whole = run_round(record, run.players, chosen_rules)
        if run.made <= whole.made:
            whole = with_known_hands(whole)
            start.hands = dict(whole.record.hands)
            run = run_round(start, run.players, chosen_rules, standing.leader)
        return cls(run, standing, None, _LoggedSuits.of(whole))

    @property
    def _state(self) -> RoundState:
        return self._run.state

    @property
    def players(self) -> tuple[str, ...]:
        """The players' names, in seat order."""
        return tuple(self._run.players)

    @property
    def rules(self) -> str:
        """The name of the rule set."""
        return self._state.rules.name

    @property
    def totals(self) -> dict[str, int] | None:
        """The game's totals before this round, if they are known."""
        totals = self._standing.totals
        return dict(zip(self.players, totals, strict=True)) if totals else None

    @property
    def target(self) -> int | None:
        """The total that ends the game; None if there is none, or if it is not known."""
        return self._standing.target

    @property
    def turn(self) -> str | None:
        """Who must play, pass or give; None at the end. If anyone may lead, the first player."""
        seat = self._state.to_move(self._standing.leader or 0)
        return None if seat is None else self._run.players[seat]

    @property
    def is_over(self) -> bool:
        """Whether the round has ended."""
        return self._state.over

    @property
    def scores(self) -> dict[str, int] | None:
        """Each player's points for the round, once it is over."""
        scores = self._run.scores
        return dict(zip(self.players, scores, strict=True)) if scores else None

    @property
    def history(self) -> tuple[Event, ...]:
        """An `Event` for each move made so far."""
        return history(self._run)

    @property
    def position(self) -> Position:
        """A snapshot of the round as it stands."""
        totals: Sequence[int | None] = [None] * len(self.players)
        if before := self.totals:
            totals = [before[player] + (self.scores or {}).get(player, 0) for player in before]
        leader = self._standing.leader or 0
        position = RoundPositions(self._run, self._standing.number, totals, leader).last_position()
        return position if self._viewer is None else position.seen_by(self._viewer)

    def hand(self, player: str) -> tuple[str, ...] | None:
        """The cards that `player` holds now, including wilds; None unless all are known."""
        seat = seat_of(player, self._run.players)
        if self._state.deal.hands[seat]:
            return self._state.held(seat)
        shown = self.position.seats[seat]
        return None if shown.hidden else shown.cards + shown.wilds

    def legal_moves(self) -> list[Move]:
        """The moves open to the player on turn. For bets, see `legal_bets`.

        The pass comes first, then each play once for each of its readings. When a trick won by a
        bomb must be given away, the moves are the possible gifts.
        """
        state, players, player = self._state, self._run.players, self.turn
        if player is None:
            return []
        if state.giver is not None:
            return [Move(player, give=other) for other in players if other != player]
        seat = players.index(player)
        if self._run.lacks_suits and not state.deal.hands[seat]:
            # If the hand can be worked out, list its plays with the cards that `hand` shows.
            record = with_whole_hands(self._run.record, players)
            state = run_round(record, players, state.rules).state
        plays = state.legal_plays(seat)
        passing = [Move(player, passed=True)] if state.trick else []
        return passing + [Move(player, " ".join(cards), r.declaration) for cards, r in plays]

    def legal_bets(self, player: str) -> list[int]:
        """The amounts that `player` may declare now, including 0."""
        return list(self._state.legal_bets(seat_of(player, self._run.players)))

    def push(self, move: Move) -> None:
        """Make a move. An illegal one raises `HaggisError` and changes nothing.

        Args:
            move: A play, pass, bet or gift. Its cards may be in any form that a log accepts.

        Example:
            >>> board = hr.Board.deal(["North", "East"], seed=1)
            >>> board.push(hr.Move("North", "J"))
            >>> board.turn
            'East'
        """
        run = self._run.after(self._in_clean_form(move), self._standing.leader)
        if run.illegal:
            raise HaggisError(explain(run).message)
        self._run = run

    def pop(self) -> Move:
        """Take back the last move, and return it."""
        run, moves = self._run, self._run.moves_made
        if not moves:
            raise HaggisError("there is no move to take back")
        earlier = Round(run.record.hands, run.record.haggis, moves[:-1])
        self._run = run_round(earlier, run.players, run.state.rules, self._standing.leader)
        return copy(moves[-1])

    def copy(self) -> "Board":
        """An independent copy of the board."""
        return Board(self._run.copy(), self._standing, self._viewer, self._logged)

    __copy__ = copy

    def seen_by(self, player: str) -> "Board":
        """A copy with only what `player` can see: no other hand, no haggis and no comments."""
        viewer = self._run.players[seat_of(player, self._run.players)]
        if self._viewer not in (None, viewer):
            raise HaggisError(f"this board holds only what {self._viewer} could see")
        logged = self._logged and self._logged.seen_by(viewer, self._run.made)
        run = self._run.seen_by(viewer, self._standing.leader)
        return Board(run, self._standing, viewer, logged)

    def to_game(self) -> Game:
        """A `Game` of this one round, with its scores if it is over."""
        run = self._run
        record = Round(dict(run.record.hands), run.record.haggis, deepcopy(run.moves_made))
        record.scores.update(self.scores or {})
        rules = run.state.rules.as_logged
        return Game(players=list(run.players), rules=rules, target="none", rounds=[record])

    def _in_clean_form(self, move: Move) -> Move:
        if _is_plain(move, self._run.players):
            return copy(move)
        record = Round(moves=[*self._run.moves_made, move])
        game = checked(Game(players=list(self.players), rounds=[record]))
        return deepcopy((game.rounds[0].moves or [])[-1])

    def __repr__(self) -> str:
        due = "the round is over" if self.is_over else f"{self.turn}'s turn"
        return f"<Board of {', '.join(self.players)} after move {self._run.made}: {due}>"

    def _repr_png_(self) -> bytes:
        return self.position._repr_png_()


def board_of(record: Round, players: Sequence[str], rules: RuleSet, standing: Standing) -> Board:
    """A board after the moves of a round that has already been validated."""
    return Board(run_round(record, tuple(players), rules, standing.leader), standing)


def dealt_board(deal: Deal, players: Sequence[str], rules: RuleSet, standing: Standing) -> Board:
    """A board just after this deal."""
    hands = dict(zip(players, map(c.text, deal.hands), strict=True))
    return board_of(Round(hands, c.text(deal.haggis)), players, rules, standing)


def run_of(board: Board) -> Run:
    """The run behind a board, for the bots and the coach. They must not change it."""
    return board._run


def standing_of(board: Board) -> Standing:
    """How the game stood before the board's round."""
    return board._standing


def logged_suits_of(board: Board, player: str) -> list[Round] | None:
    """Samples of a player's suits that fit the board's log; None if its moves differ."""
    logged, moves = board._logged, without_comments(board._run.moves_made)
    return logged.samples.get(player) if logged and logged.moves[: len(moves)] == moves else None


def _random(seed: object) -> Random:
    if isinstance(seed, Integral):  # NumPy's too, which `Random` refuses
        return Random(int(seed))
    if seed is None or isinstance(seed, str | float | bytes):
        return Random(seed)
    raise HaggisError(f"a seed is a number or text, not {brief(seed)}")


def _is_plain(move: Move, players: Sequence[str]) -> bool:
    """Whether a move is a play or a pass in clean form. This is much faster than validating it."""
    if type(move) is not Move or move.player not in players:
        return False
    if type(move.play) is str and type(move.declared) is str:
        return move == Move(
            move.player, notation.cards(move.play), notation.declaration(move.declared)
        )
    return move.passed is True and move == Move(move.player, passed=True)
