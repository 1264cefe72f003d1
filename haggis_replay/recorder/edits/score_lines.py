"""A round's scores, as figures or by questions."""

from collections.abc import Callable

from haggis_replay.errors import HaggisError
from haggis_replay.logs.records import Itemised
from haggis_replay.logs.typed import read_figure
from haggis_replay.recorder.book import Book
from haggis_replay.recorder.edits.change import Edit, chosen_round, with_round
from haggis_replay.recorder.entries import Entry
from haggis_replay.recorder.settlement import settle
from haggis_replay.recorder.tally import Facts, Question, Tally


def set_scores(book: Book, entry: Entry) -> Edit:
    players, typed = book.game.players, entry.rest.replace(",", " ").split()
    if len(typed) != len(players) or "=" in entry.rest:
        raise HaggisError(
            f"scores takes one number for each of {', '.join(players)}, in that order"
        )
    figures = list(map(read_figure, typed))
    number = chosen_round(book, entry, _round_to_score(book, figures))
    bets = _bets_alone(book, number)
    scores = {
        player: Itemised(score=figure, bet=bets.get(player, 0)) if bets else figure
        for player, figure in zip(players, figures, strict=True)
    }
    moves = book.record(number).moves if not bets else None
    return Edit(with_round(book, number, scores=scores, moves=moves or None), round=number)


def score_by_questions(book: Book, entry: Entry, ask: Callable[[Question], None]) -> Edit:
    number, tally = chosen_round(book, entry, book.open_round), Tally(book.game.players, book.rules)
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
    game = with_round(book, number, scores=scores, moves=None if bets else moves or None)
    return Edit(game, (settled,), number)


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
    has_only_scores = last.run.has_only_scores and not book.game.conceded
    return number + bool(has_only_scores or (is_settled and not book.is_over))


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
