"""Adds a move, or corrects an earlier one."""

from msgspec.structs import replace

from haggis_replay.errors import HaggisError
from haggis_replay.logs.records import Move, move_words
from haggis_replay.recorder.book import Book
from haggis_replay.recorder.edits.change import (
    Edit,
    refuse_if_conceded,
    round_with_moves,
    with_round,
)
from haggis_replay.recorder.entries import (
    Entry,
    read_move,
    split_name,
    split_number,
)
from haggis_replay.words import count


class _Prompted(Move):
    """A move typed without a name, which belongs to whoever's turn it is."""


def add_move(book: Book, entry: Entry) -> Edit:
    refuse_if_conceded(book.game)
    number, move = book.open_round, _read_move(book, entry, book.turn)
    if move.give and book.pages and (tricks := book.pages[-1].run.state.tricks):
        # With two players a gift need not be named, so the turn has gone on without it.
        number = len(book.pages)
        move = replace(move, player=entry.player or book.game.players[tricks[-1].winner])
    return Edit(with_round(book, number, moves=[*(book.record(number).moves or ()), move]))


def correct_move(book: Book, entry: Entry) -> Edit:
    number, word = round_with_moves(book, entry), entry.word
    place, text = split_number(entry.rest, "delete 3" if word == "delete" else f"{word} 3 pass")
    moves = book.record(number).moves or []
    if not 1 <= place <= len(moves) + (word == "insert"):
        raise HaggisError(f"round {number} has {count(len(moves), 'move')}, so no move {place}")
    if bool(text) == (word == "delete"):
        raise HaggisError(f"{word} {place} takes {'nothing more' if text else 'a move after it'}")
    before, later = moves[: place - 1], moves[place - (word == "insert") :]
    if word == "delete":
        said = f"Round {number}, move {place} is deleted: {move_words(moves[place - 1])}."
    else:
        player, text = split_name(text, book.game.players)
        in_turn = book.turn_after(number, before)
        new = _read_move(book, Entry(text, player or entry.player), in_turn)
        if word == "fix":
            new = _in_place_of(moves[place - 1], new, is_named=bool(player or entry.player))
        before.append(new)
        said = f"Round {number}, move {place} is now: {move_words(new)}."
    reseated = _reseated(book, number, before, later)
    game = with_round(book, number, moves=before + reseated)
    if moved := sum(old.player != new.player for old, new in zip(later, reseated, strict=True)):
        shift = f"{count(moved, 'later move')} typed without a name went to the player now in turn."
        return Edit(game, (said, shift), number)
    return Edit(game, (said,), number)


def _read_move(book: Book, entry: Entry, prompted: str) -> Move:
    move = read_move(entry.text, entry.player or prompted, book.game.players)
    if entry.player or not _takes_a_turn(move):
        return move
    return _Prompted(move.player, move.play, move.declared, move.passed)


def _takes_a_turn(move: Move) -> bool:
    return bool(move.play or move.passed)


def _in_place_of(old: Move, new: Move, is_named: bool) -> Move:
    if not is_named and _takes_a_turn(old) == _takes_a_turn(new):
        new = replace(new, player=old.player)
    return replace(new, comment=old.comment, extra=old.extra)


def _reseated(book: Book, number: int, before: list[Move], later: list[Move]) -> list[Move]:
    """The later moves as they would have been taken, had the round been typed rightly."""
    board, moves = book.board(number, before), list(later)
    if board is None:
        return moves
    for index, move in enumerate(later):
        if isinstance(move, _Prompted) and board.turn:
            moves[index] = replace(move, player=board.turn)
        try:
            board.push(moves[index])
        except HaggisError:
            break
    return moves
