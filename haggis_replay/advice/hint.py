"""The expert's options for one position, which is typed in or taken from a log."""

from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from haggis_replay.advice.annotate import with_known_hands
from haggis_replay.engine.expert.options import Option, view_of_board
from haggis_replay.engine.expert.search import search, shift
from haggis_replay.engine.loading import load_engine
from haggis_replay.errors import HaggisError, brief
from haggis_replay.logs import notation
from haggis_replay.logs.records import Game, Move
from haggis_replay.play.board import Board, run_of, standing_of
from haggis_replay.play.run import Run, run_round
from haggis_replay.rules.rulesets import rule_set

if TYPE_CHECKING:
    import polars as pl

TYPED_PLAYER = "the player"
"""The name of the player whose hand is typed in."""


def typed_board(
    hand: str, players: int, leads: bool, against: str | None, rules: str | None
) -> Board:
    """A board at the deal with one known hand. If that hand does not lead, the one before does."""
    if players not in (2, 3):
        raise HaggisError(f"Haggis has two or three players, not {players}")
    others = ["the opponent"] if players == 2 else ["the next player", "the player before"]
    hands = {TYPED_PLAYER: notation.hand(hand)} | dict.fromkeys(others)
    leader = TYPED_PLAYER if leads and not against else others[-1]
    board = Board.from_hands(hands, rules=rules, leader=leader)
    if against:
        cards, _, declared = against.partition(" as ")
        board.push(Move(others[-1], cards, declared or None))
    return board


def logged_board(
    game: Game, round: int | None, move: int | None, rules: str | None
) -> tuple[Board, Run]:
    """A board at a move of a log, and its whole round. Later moves may show hands and leader."""
    Board.from_game(game, round=round, move=move, rules=rules)  # refuses a moment that is not there
    number, rounds = round or len(game.rounds), list(game.rounds)
    run = with_known_hands(
        run_round(rounds[number - 1], game.players, rule_set(rules or game.rules))
    )
    rounds[number - 1] = run.record
    return Board.from_game(replace(game, rounds=rounds), round=number, move=move, rules=rules), run


class Hint(NamedTuple):
    """One player's options. Each list has the best first, and may be empty."""

    player: str
    bets: list[Option]
    moves: list[Option]

    def rows(self) -> list[dict[str, str | float]]:
        """An output row for each option, best first."""
        return [
            {
                "option": option.words,
                "value": round(option.value, 2),
                "out_first": round(option.out_first, 3),
                "possible": option.possible,
            }
            for option in sorted([*self.moves, *self.bets], key=lambda o: -round(o.value, 2))
        ]


def hint(board: Board, *, player: str | None = None, deep: bool = False) -> "pl.DataFrame":
    """A row for each option of the player whose turn it is, best first.

    `value` is the expert's estimate of the margin for the round, and `out_first` of the chance of
    going out first. `possible` is the share of the sampled suits that allow the option.

    Args:
        board: The position.
        player: Whose options to list. A player who is not on turn has only bets.
        deep: Search the best moves, which is slower.

    Example:
        >>> board = hr.Board.deal(["North", "East"], seed=1)
        >>> hr.hint(board).columns
        ['option', 'value', 'out_first', 'possible']
    """
    import polars as pl

    return pl.DataFrame(evaluate_options(board, player, deep).rows())


def evaluate_options(
    board: Board, player: str | None, deep: bool, whole_round: Run | None = None
) -> Hint:
    """A player's valued options. `whole_round` adds later moves, which narrow unknown suits."""
    if not isinstance(board, Board):
        raise HaggisError(
            f"a hint is for a Board, such as Board.from_game gives, not {brief(board)}"
        )
    load_engine()
    player_view, views = view_of_board(board, player or board.turn or "", whole_round)
    name, state = player_view.player, run_of(board).state
    bets = player_view.bets(views) if board.legal_bets(name) and not state.exits else []
    if name != board.turn:
        if not bets:
            raise HaggisError(f"{name} has nothing to choose: it is {board.turn}'s turn")
        return Hint(name, bets, [])
    if state.giver is not None:
        return Hint(name, [], player_view.gifts(views, standing_of(board).totals))
    moves = player_view.moves(views)
    if deep:
        sure = [option for option in moves if option.possible == 1]
        runner_up = [option for option in sure if option.value < sure[0].value][:1]
        search(views, sure, *runner_up, position=moves)
        moves.sort(key=lambda option: -option.value)
    if bets:
        _align_with_no_bet(moves, next(bet for bet in bets if not bet.move.bet))
    return Hint(name, bets, moves)


def _align_with_no_bet(moves: list[Option], no_bet: Option) -> None:
    """Shift the moves' values so that the best equals "no bet", since that is the same choice."""
    best = next(option for option in moves if option.possible == 1)
    shift(moves, no_bet.value - best.value, no_bet.out_first - best.out_first)
