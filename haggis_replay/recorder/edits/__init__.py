"""What each line does to the game. None changes it in place."""

from collections.abc import Callable

from msgspec.structs import replace

from haggis_replay.errors import HaggisError
from haggis_replay.logs.records import Game, move_words
from haggis_replay.recorder.book import Book
from haggis_replay.recorder.edits.change import Edit, with_round
from haggis_replay.recorder.edits.move_lines import add_move, correct_move
from haggis_replay.recorder.edits.note_lines import add_comment, concede, set_haggis, set_hand
from haggis_replay.recorder.edits.score_lines import score_by_questions, set_scores
from haggis_replay.recorder.entries import Entry
from haggis_replay.recorder.tally import Question


def edit(book: Book, entry: Entry, ask: Callable[[Question], None]) -> Edit:
    match entry.word:
        case "#":
            return add_comment(book, entry)
        case "score" | "scores" if entry.rest:
            return set_scores(book, entry)
        case "score" | "scores":
            return score_by_questions(book, entry, ask)
        case "hand":
            return set_hand(book, entry)
        case "haggis":
            return set_haggis(book, entry)
        case "fix" | "insert" | "delete":
            return correct_move(book, entry)
        case _ if entry.round is not None:
            raise HaggisError(
                "a round goes before moves, fix, insert, delete, scores, score, hand, haggis or #"
            )
        case "concede" | "concedes":
            return concede(book, entry)
        case "next" if not entry.rest:
            number = len(book.pages) + 1
            return Edit(with_round(book, number), (f"Round {number} starts.",))
    return add_move(book, entry)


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
