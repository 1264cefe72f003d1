"""The expert's options for one position, which is typed in or taken from a log."""

from heapq import merge
from typing import TYPE_CHECKING, Any, NamedTuple

from haggis_replay.engine.expert.options import Option
from haggis_replay.engine.expert.search import DEEP, USUAL, Search
from haggis_replay.engine.loading import load_engine
from haggis_replay.errors import HaggisError, brief
from haggis_replay.logs import notation
from haggis_replay.logs.records import Move
from haggis_replay.play.board import Board, run_of
from haggis_replay.replays.annotations import Choice

if TYPE_CHECKING:
    import polars as pl

TYPED_PLAYER = "the player"
"""The name of the player whose hand is typed in."""
_COLUMNS = {
    "option": str,
    **dict.fromkeys(["value", "out_first", "possible", "win_chance"], float),
    "basis": str,
}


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


class Hint(NamedTuple):
    """One player's options. Each list has the best first, and may be empty."""

    player: str
    bets: list[Choice]
    moves: list[Choice]
    by_chance: bool = False
    """Whether they are ranked by the chance of winning the game, and not by value."""

    def choices(self) -> list[Choice]:
        """The moves and the bets in one list, best first."""

        def rank(choice: Choice) -> tuple[bool, float]:
            figure = choice.win_chance or 0 if self.by_chance else choice.value
            return choice.basis == "net", -figure

        return list(merge(self.moves, self.bets, key=rank))

    def rows(self) -> list[dict[str, Any]]:
        """An output row for each option, best first."""
        return [
            {name: getattr(choice, "words" if name == "option" else name) for name in _COLUMNS}
            for choice in self.choices()
        ]


def evaluate(board: Board, *, player: str | None = None, deep: bool = False) -> list[Choice]:
    """The options of the player whose turn it is, best first, valued on what that player can see.

    Each has `move`, `words`, `value`, `out_first`, `win_chance`, `possible` and `basis`, as `hint`
    describes them. `hint`, `coach` and the bot `expert-deep` all use these values.

    Args:
        board: The position.
        player: Whose options to list. A player who is not on turn has only bets.
        deep: Search more moves in more deals, which takes about five times as long.

    Example:
        >>> board = hr.Board.from_game("sample_logs/two_players.json", round=1, move=6)
        >>> best = hr.evaluate(board)[0]
        >>> best.move in board.legal_moves(), best.basis
        (True, 'search')
    """
    return evaluate_options(board, player, deep).choices()


def hint(board: Board, *, player: str | None = None, deep: bool = False) -> "pl.DataFrame":
    """A row for each option of the player whose turn it is, best first.

    `value` is the expected margin for the round, `out_first` the chance of going out first, and
    `win_chance` that of winning the game. `possible` is the share of the sampled suits that allow
    the option. `basis` is `exact`, `search`, or `net` for a first look only.

    Args:
        board: The position.
        player: Whose options to list. A player who is not on turn has only bets.
        deep: Search more moves in more deals, which takes about five times as long.

    Example:
        >>> board = hr.Board.deal(["North", "East"], seed=1)
        >>> hr.hint(board).columns
        ['option', 'value', 'out_first', 'possible', 'win_chance', 'basis']
    """
    import polars as pl

    return pl.DataFrame(evaluate_options(board, player, deep).rows(), _COLUMNS)


def evaluate_options(board: Board, player: str | None, deep: bool) -> Hint:
    """A player's valued options. By default the player is the one on turn."""
    search = search_on(board, player, deep)
    name = search.player_view.player
    bets = search.bets() if board.legal_bets(name) and not run_of(board).state.exits else []
    if name != board.turn and not bets:
        raise HaggisError(f"{name} has nothing to choose: it is {board.turn}'s turn")
    moves = search.moves() if name == board.turn else []
    return Hint(name, list(map(choice_of, bets)), list(map(choice_of, moves)), search.by_chance)


def search_on(board: Board, player: str | None, deep: bool) -> Search:
    """The search for a player's decision on a board that a user gave."""
    if not isinstance(board, Board):
        raise HaggisError(
            f"advice is for a Board, such as Board.from_game gives, not {brief(board)}"
        )
    load_engine()
    return Search.of_board(board, player or board.turn or "", DEEP if deep else USUAL)


def choice_of(option: Option) -> Choice:
    """An option as it is reported: rounded, and without the engine's encodings."""
    return Choice(
        words=option.words,
        value=round(option.value, 2),
        out_first=round(option.out_first, 3),
        possible=option.possible,
        cards=tuple((option.move.play or "").split()),
        basis=option.basis,
        win_chance=None if option.win_chance is None else round(option.win_chance, 4),
        move=option.move,
    )
