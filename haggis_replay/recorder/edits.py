"""What each line does to the game. None changes it in place."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from haggis_replay.errors import HaggisError
from haggis_replay.logs import limits, notation
from haggis_replay.logs.records import Game, Itemised, Move, Round
from haggis_replay.logs.typed import read_figure
from haggis_replay.play.words import count, move_words
from haggis_replay.recorder.book import Book
from haggis_replay.recorder.entries import (
    Entry,
    named,
    read_cards,
    read_move,
    split_name,
    split_number,
)
from haggis_replay.recorder.settlement import Settlement, settle
from haggis_replay.recorder.tally import Facts, Question, Tally


class Edit(NamedTuple):
    game: Game
    said: tuple[str | Settlement, ...] = ()
    """Nothing for a move, which is narrated."""
    round: int | None = None
    """A round to report on."""


class _Prompted(Move):
    """A move typed without a name, which belongs to whoever's turn it is."""


def edit(book: Book, entry: Entry, ask: Callable[[Question], None]) -> Edit:
    match entry.word:
        case "#":
            return _comment(book, entry)
        case "score" | "scores" if entry.rest:
            return _scores(book, entry)
        case "score" | "scores":
            return _score_by_questions(book, entry, ask)
        case "hand":
            return _hand(book, entry)
        case "haggis":
            return _haggis(book, entry)
        case "fix" | "insert" | "delete":
            return _correct(book, entry)
        case _ if entry.round is not None:
            raise HaggisError(
                "a round goes before moves, fix, insert, delete, scores, score, hand, haggis or #"
            )
        case "concede" | "concedes":
            return _concede(book, entry)
        case "next" if not entry.rest:
            number = len(book.pages) + 1
            return Edit(_with_round(book, number), (f"Round {number} starts.",))
    return _move(book, entry)


def round_with_moves(book: Book, entry: Entry) -> int:
    """The round that an entry names, or else the last that has moves."""
    played = (n for n in range(len(book.pages), 0, -1) if book.record(n).moves)
    return _round(book, entry, next(played, book.open_round))


def _round(book: Book, entry: Entry, default: int) -> int:
    number, rounds = default if entry.round is None else entry.round, len(book.pages)
    if not 1 <= number <= rounds + 1:
        raise HaggisError(f"there is no round {number}: the game has {count(rounds, 'round')}")
    if number > rounds:
        _refuse_if_conceded(book.game)
    return number


def _refuse_if_conceded(game: Game) -> None:
    if game.conceded:
        raise HaggisError(f"{game.conceded} has conceded: undo that to go on")


def _with_round(book: Book, number: int, **changes: object) -> Game:
    record, rounds = replace(book.record(number), **changes), list(book.game.rounds)
    if len(record.moves or ()) > limits.MAX_MOVES or number > limits.MAX_ROUNDS:
        raise HaggisError("the log is at its limit of moves or rounds")
    rounds[number - 1 : number] = [record]
    return replace(book.game, rounds=rounds)


def _move(book: Book, entry: Entry) -> Edit:
    _refuse_if_conceded(book.game)
    number, move = book.open_round, _read_move(book, entry, book.turn)
    if move.give and book.pages and (tricks := book.pages[-1].run.state.tricks):
        # With two players a gift need not be named, so the turn has gone on without it.
        number = len(book.pages)
        move = replace(move, player=entry.player or book.game.players[tricks[-1].winner])
    return Edit(_with_round(book, number, moves=[*(book.record(number).moves or ()), move]))


def _read_move(book: Book, entry: Entry, prompted: str) -> Move:
    move = read_move(entry.text, entry.player or prompted, book.game.players)
    if entry.player or not _takes_a_turn(move):
        return move
    return _Prompted(move.player, move.play, move.declared, move.passed)


def _takes_a_turn(move: Move) -> bool:
    return bool(move.play or move.passed)


def _correct(book: Book, entry: Entry) -> Edit:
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
    game = _with_round(book, number, moves=before + reseated)
    if moved := sum(old.player != new.player for old, new in zip(later, reseated, strict=True)):
        shift = f"{count(moved, 'later move')} typed without a name went to the player now in turn."
        return Edit(game, (said, shift), number)
    return Edit(game, (said,), number)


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


def _comment(book: Book, entry: Entry) -> Edit:
    def added_to(comment: str | None) -> str | None:
        return f"{comment or ''} {entry.rest}".strip() or None

    number = _round(book, entry, 1) if entry.round is not None else max(1, len(book.pages))
    record = book.record(number)
    if entry.round is None and record.moves:
        last = replace(record.moves[-1], comment=added_to(record.moves[-1].comment))
        game = _with_round(book, number, moves=[*record.moves[:-1], last])
    elif entry.round is not None or record.scores:
        game = _with_round(book, number, comment=added_to(record.comment))
    else:
        game = replace(book.game, comment=added_to(book.game.comment))
    return Edit(game, ("Noted.",))


def _hand(book: Book, entry: Entry) -> Edit:
    player, cards = split_name(entry.rest, book.game.players)
    player = player or entry.player or book.turn
    number = _round(book, entry, max(1, len(book.pages)) if book.is_over else book.open_round)
    hands = dict(book.record(number).hands)
    if cards.lower() == "none":
        hands.pop(player, None)
    else:
        hands[player] = notation.hand(read_cards(cards, book.game.players))
    said = f"Round {number}, {player}'s hand: {hands.get(player, 'not known')}."
    return Edit(_with_round(book, number, hands=hands), (said,), number)


def _haggis(book: Book, entry: Entry) -> Edit:
    """It is turned up when a round is over, so it goes to the last one unless that has its own."""
    cards = None if entry.rest.lower() == "none" else notation.cards(entry.rest)
    is_taken = not book.pages or (cards and book.pages[-1].record.haggis and not book.is_over)
    number = _round(book, entry, book.open_round if is_taken else len(book.pages))
    said = f"Round {number}, the haggis: {cards or 'not known'}."
    return Edit(_with_round(book, number, haggis=cards), (said,), number)


def _concede(book: Book, entry: Entry) -> Edit:
    game = book.game
    if game.conceded:
        raise HaggisError(f"{game.conceded} has conceded already")
    player = named(entry.rest, game.players) if entry.rest else entry.player or book.turn
    return Edit(replace(game, conceded=player), (f"{player} concedes.",))


def _scores(book: Book, entry: Entry) -> Edit:
    players, typed = book.game.players, entry.rest.replace(",", " ").split()
    if len(typed) != len(players):
        raise HaggisError(f"scores takes one number for each of {', '.join(players)}")
    figures = list(map(read_figure, typed))
    number = _round(book, entry, _round_to_score(book, figures))
    bets = _bets_alone(book, number)
    scores = {
        player: Itemised(score=figure, bet=bets.get(player, 0)) if bets else figure
        for player, figure in zip(players, figures, strict=True)
    }
    moves = book.record(number).moves if not bets else None
    return Edit(_with_round(book, number, scores=scores, moves=moves or None), round=number)


def _round_to_score(book: Book, figures: list[int]) -> int:
    """Figures are for the last round that was played, until they are right; else for a new one."""
    if not book.pages:
        return 1
    number, last = len(book.pages), book.pages[-1]
    if not last.record.scores:
        next_has_begun = last.run.stops_early and number > 1 and not book.record(number - 1).scores
        return number - next_has_begun
    points = last.checked.points
    is_settled = points and not last.mismatch and figures != list(map(sum, points))
    return number + bool(last.run.is_sheet_line or (is_settled and not book.is_over))


def _bets_alone(book: Book, number: int) -> dict[str, int]:
    """The bets of a round that has no other move. They are kept with its scores."""
    record = book.record(number)
    if not record.moves:
        written = record.scores.items()
        return {p: s.bet for p, s in written if isinstance(s, Itemised) and s.bet is not None}
    is_cut_short = book.game.conceded or book.pages[number - 1].run.illegal
    if is_cut_short or any(move.bet is None or move.comment for move in record.moves):
        return {}
    return {move.player: move.bet or 0 for move in record.moves}


def _score_by_questions(book: Book, entry: Entry, ask: Callable[[Question], None]) -> Edit:
    number, tally = _round(book, entry, book.open_round), Tally(book.game.players, book.rules)
    moves = book.record(number).moves
    bets = _bets_alone(book, number) if moves else {}
    for question in tally.questions(Facts(bets=list(bets.items()))):
        ask(question)
    settled = settle(tally)
    scores = {
        player: Itemised(
            going_out=parts["going_out"],
            cards=parts["cards"],
            bets=parts["bets"],
            score=settled.scores[player],
            bet=tally.stake(player),
            out=player == tally.out[0],
        )
        for player, parts in settled.parts.items()
    }
    game = _with_round(book, number, scores=scores, moves=None if bets else moves or None)
    return Edit(game, (settled,), number)


def without_last_entry(game: Game) -> tuple[Game, str]:
    """After a resume the order of typing is unknown, so take what comes last in the file."""
    if game.conceded:
        return replace(game, conceded=None), f"{game.conceded} concedes"
    if not game.rounds:
        raise HaggisError("there is nothing to undo")
    *rounds, last = game.rounds
    moves, what = list(last.moves or ()), f"round {len(game.rounds)}"
    if last.scores:
        what = f"the scores of {what}"
    elif moves and moves[-1].comment:
        moves[-1], what = replace(moves[-1], comment=None), f"# {moves[-1].comment}"
    elif moves:
        what = move_words(moves.pop())
    if moves or ((last.hands or last.haggis) and (last.moves or last.scores)):
        rounds.append(replace(last, moves=moves, scores={}))
    return replace(game, rounds=rounds), what
