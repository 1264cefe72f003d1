"""The positions that `haggis hint` is asked about."""

from msgspec.structs import replace

from haggis_replay.errors import HaggisError
from haggis_replay.logs import notation
from haggis_replay.logs.records import Game, Move, Round
from haggis_replay.play.board import Board
from haggis_replay.play.holdings import with_whole_hands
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
