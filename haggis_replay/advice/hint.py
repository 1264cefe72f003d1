"""The positions that `haggis hint` is asked about."""

from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from haggis_replay.engine.expert.options import Option, view_of_board
from haggis_replay.engine.expert.search import search, shift
from haggis_replay.errors import HaggisError, brief
from haggis_replay.logs import notation
from haggis_replay.logs.records import Game, Move, Round
from haggis_replay.play.board import Board
from haggis_replay.play.known_cards import with_whole_hands
from haggis_replay.play.run import Run, run_round
from haggis_replay.rules.rulesets import rule_set

YOU = "you"


def typed_board(
    hand: str, players: int, leads: bool, against: str | None, rules: str | None
) -> Board:
    """One known hand at the deal. If it does not lead, the player before it does."""
    if players not in (2, 3):
        raise HaggisError(f"Haggis has two or three players, not {players}")
    others = ["the opponent"] if players == 2 else ["the next player", "the player before"]
    hands = {YOU: notation.hand(hand)} | dict.fromkeys(others)
    leader = YOU if leads and not against else others[-1]
    try:
        board = Board.from_hands(hands, rules=rules, leader=leader)
    except HaggisError as error:
        raise HaggisError(str(error).replace(f"{YOU}'s", "your")) from None
    if against:
        cards, _, declared = against.partition(" as ")
        board.push(Move(others[-1], cards, declared or None))
    return board


def logged_board(
    game: Game, round: int | None, move: int | None, rules: str | None
) -> tuple[Board, Run]:
    """A moment of a log, with any hand and any leader that its later moves show; and its round."""
    Board.from_game(game, round=round, move=move, rules=rules)  # refuses a moment that is not there
    number, rounds = round or len(game.rounds), list(game.rounds)
    run = with_known_hands(
        run_round(rounds[number - 1], game.players, rule_set(rules or game.rules))
    )
    rounds[number - 1] = run.record
    return Board.from_game(replace(game, rounds=rounds), round=number, move=move, rules=rules), run


def with_known_hands(run: Run) -> Run:
    """The legal part of a round, with each hand that is given or that follows from the plays."""
    legal = Round(run.record.hands, run.record.haggis, run.moves_made)
    return run_round(with_whole_hands(legal, run.players), run.players, run.state.rules)


# FROM-DOCSTRING The expert's options for one position.

if TYPE_CHECKING:
    import polars as pl


class Hint(NamedTuple):
    """Each list has the best first, and may be empty."""

    player: str
    bets: list[Option]
    moves: list[Option]

    def rows(self) -> list[dict[str, str | float]]:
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

    Another `player` has only bets to choose from. `deep` rolls out the best moves.
    """
    import polars as pl

    return pl.DataFrame(options_of(board, player, deep).rows())


def options_of(board: Board, player: str | None, deep: bool, whole: Run | None = None) -> Hint:
    if not isinstance(board, Board):
        raise HaggisError(
            f"a hint is for a Board, such as Board.from_game gives, not {brief(board)}"
        )
    player_view, views = view_of_board(board, player or board.turn or "", whole)
    name, state = player_view.player, board._state
    bets = player_view.bets(views) if board.legal_bets(name) and not state.exits else []
    if name != board.turn:
        if not bets:
            raise HaggisError(f"{name} has nothing to choose: it is {board.turn}'s turn")
        return Hint(name, bets, [])
    if state.giver is not None:
        return Hint(name, [], player_view.gifts(views, board._setting.totals))
    moves = player_view.moves(views)
    if deep:
        sure = [option for option in moves if option.possible == 1]
        runner_up = [option for option in sure if option.value < sure[0].value][:1]
        search(views, sure, *runner_up, position=moves)
        moves.sort(key=lambda option: -option.value)
    if bets:
        _level(moves, next(bet for bet in bets if not bet.move.bet))
    return Hint(name, bets, moves)


def _level(moves: list[Option], no_bet: Option) -> None:
    """Make the best move worth just what no bet is, since the two are one choice."""
    best = next(option for option in moves if option.possible == 1)
    shift(moves, no_bet.value - best.value, no_bet.out_first - best.out_first)
