"""What is noted beside the play: comments, the deal and a concession."""

from msgspec.structs import replace

from haggis_replay.errors import HaggisError
from haggis_replay.logs import notation
from haggis_replay.recorder.book import Book
from haggis_replay.recorder.edits.change import Edit, chosen_round, with_round
from haggis_replay.recorder.entries import (
    Entry,
    named,
    read_cards,
    split_name,
)


def add_comment(book: Book, entry: Entry) -> Edit:
    def added_to(comment: str | None) -> str | None:
        return f"{comment or ''} {entry.rest}".strip() or None

    number = chosen_round(book, entry, 1) if entry.round is not None else max(1, len(book.pages))
    record = book.record(number)
    if entry.round is None and record.moves:
        last = replace(record.moves[-1], comment=added_to(record.moves[-1].comment))
        game = with_round(book, number, moves=[*record.moves[:-1], last])
    elif entry.round is not None or record.scores:
        game = with_round(book, number, comment=added_to(record.comment))
    else:
        game = replace(book.game, comment=added_to(book.game.comment))
    return Edit(game, ("Noted.",))


def set_hand(book: Book, entry: Entry) -> Edit:
    player, cards = split_name(_cards_in(entry), book.game.players)
    player = player or entry.player or book.turn
    number = chosen_round(book, entry, max(1, len(book.pages)) if book.is_over else book.open_round)
    hands = dict(book.record(number).hands)
    if cards.lower() == "none":
        hands.pop(player, None)
    else:
        hands[player] = notation.hand(read_cards(cards, book.game.players))
    said = f"Round {number}, {player}'s hand: {hands.get(player, 'not known')}."
    return Edit(with_round(book, number, hands=hands), (said,), number)


def set_haggis(book: Book, entry: Entry) -> Edit:
    """It is turned up when a round is over, so it goes to the last one unless that has its own."""
    cards = None if _cards_in(entry).lower() == "none" else notation.cards(entry.rest)
    is_taken = not book.pages or (cards and book.pages[-1].record.haggis and not book.is_over)
    number = chosen_round(book, entry, book.open_round if is_taken else len(book.pages))
    said = f"Round {number}, the haggis: {cards or 'not known'}."
    return Edit(with_round(book, number, haggis=cards), (said,), number)


def _cards_in(entry: Entry) -> str:
    if not entry.rest:
        raise HaggisError(f"{entry.word} takes its cards, or none to clear it")
    return entry.rest


def concede(book: Book, entry: Entry) -> Edit:
    game = book.game
    if game.conceded:
        raise HaggisError(f"{game.conceded} has conceded already")
    player = named(entry.rest, game.players) if entry.rest else entry.player or book.turn
    return Edit(replace(game, conceded=player), (f"{player} concedes.",))
