"""The change that each typed line makes. An edit returns a new game, and never alters the old."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from haggis_replay.errors import HaggisError
from haggis_replay.logs import limits, notation
from haggis_replay.logs.records import Game, Itemised, Move, move_words
from haggis_replay.logs.validate import read_figure
from haggis_replay.recorder.checked import CheckedGame
from haggis_replay.recorder.entries import (
    Entry,
    find_player,
    read_cards,
    read_move,
    split_name,
    split_number,
)
from haggis_replay.recorder.score import (
    GivenFacts,
    Question,
    RecordedFacts,
    Settlement,
    Tally,
    settle,
)
from haggis_replay.words import count


class Edit(NamedTuple):
    """A changed game, and what to say about the change."""

    game: Game
    replies: tuple[str | Settlement, ...] = ()
    """What to tell the user. It is empty for a move, which the session describes itself."""
    round: int | None = None
    """The round whose new state should be reported, if any."""


def edit(checked: CheckedGame, entry: Entry, ask: Callable[[Question], None]) -> Edit:
    """Return the change that an entry asks for. `ask` gets the questions of `score` answered."""
    match entry.word:
        case "#":
            return _add_comment(checked, entry)
        case "score" | "scores" if entry.rest:
            return _set_scores(checked, entry)
        case "score" | "scores":
            return _score_by_questions(checked, entry, ask)
        case "total" | "totals":
            return _set_totals(checked, entry)
        case "hand":
            return _set_hand(checked, entry)
        case "haggis":
            return _set_haggis(checked, entry)
        case "fix" | "insert" | "delete":
            return _correct_move(checked, entry)
        case _ if entry.round is not None:
            raise HaggisError(
                "round N can only come before "
                "moves, fix, insert, delete, scores, score, totals, hand, haggis or #"
            )
        case "concede" | "concedes":
            return _concede(checked, entry)
        case "next" if not entry.rest:
            number = len(checked.rounds) + 1
            return Edit(_with_round(checked, number), (f"Round {number} starts.",))
    return _add_move(checked, entry)


def without_last_entry(game: Game) -> tuple[Game, str]:
    """Return the game without whatever comes last in it, and a description of what was removed.

    This is `undo` in a resumed game, where the order of typing is unknown.
    """
    if game.conceded:
        return replace(game, conceded=None), f"{game.conceded} concedes"
    if not game.rounds:
        raise HaggisError("there is nothing to undo")
    *rounds, last = game.rounds
    moves, what = list(last.moves or ()), f"round {len(game.rounds)}"
    if last.totals:
        return replace(game, rounds=[*rounds, replace(last, totals={})]), f"the totals of {what}"
    if last.scores:
        what = f"the scores of {what}"
    elif moves and moves[-1].comment:
        moves[-1], what = replace(moves[-1], comment=None), f"# {moves[-1].comment}"
    elif moves:
        what = move_words(moves.pop())
    if moves or ((last.hands or last.haggis) and (last.moves or last.scores)):
        rounds.append(replace(last, moves=moves, scores={}))
    return replace(game, rounds=rounds), what


class _UnnamedMove(Move):
    """A move typed without a name, which belongs to whoever's turn it is."""


def _add_move(checked: CheckedGame, entry: Entry) -> Edit:
    _refuse_if_conceded(checked.game)
    number, move = checked.open_round, _read_move(checked, entry, checked.turn)
    if move.give and checked.rounds and (tricks := checked.rounds[-1].run.state.tricks):
        # With two players the gift is automatic, so the turn has already moved on.
        number = len(checked.rounds)
        move = replace(move, player=entry.player or checked.game.players[tricks[-1].winner])
    return Edit(_with_round(checked, number, moves=[*(checked.record(number).moves or ()), move]))


def _correct_move(checked: CheckedGame, entry: Entry) -> Edit:
    """Apply `fix`, `insert` or `delete`."""
    number, word = round_with_moves(checked, entry), entry.word
    place, text = split_number(entry.rest, "delete 3" if word == "delete" else f"{word} 3 pass")
    moves = checked.record(number).moves or []
    if not 1 <= place <= len(moves) + (word == "insert"):
        raise HaggisError(f"round {number} has {count(len(moves), 'move')}, so no move {place}")
    if bool(text) == (word == "delete"):
        raise HaggisError(f"{word} {place} takes {'nothing more' if text else 'a move after it'}")
    before, later = moves[: place - 1], moves[place - (word == "insert") :]
    if word == "delete":
        reply = f"Round {number}, move {place} is deleted: {move_words(moves[place - 1])}."
    else:
        player, text = split_name(text, checked.game.players)
        in_turn = checked.turn_after(number, before)
        new = _read_move(checked, Entry(text, player or entry.player), in_turn)
        if word == "fix":
            new = _in_place_of(moves[place - 1], new, is_named=bool(player or entry.player))
        before.append(new)
        reply = f"Round {number}, move {place} is now: {move_words(new)}."
    reassigned = _reassigned(checked, number, before, later)
    game = _with_round(checked, number, moves=before + reassigned)
    if moved := sum(old.player != new.player for old, new in zip(later, reassigned, strict=True)):
        shift = f"{count(moved, 'later move')} typed without a name went to the player now in turn."
        return Edit(game, (reply, shift), number)
    return Edit(game, (reply,), number)


def _read_move(checked: CheckedGame, entry: Entry, prompted: str) -> Move:
    move = read_move(entry.text, entry.player or prompted, checked.game.players)
    if entry.player or not _takes_a_turn(move):
        return move
    return _UnnamedMove(move.player, move.play, move.declared, move.passed)


def _takes_a_turn(move: Move) -> bool:
    return bool(move.play or move.passed)


def _in_place_of(old: Move, new: Move, is_named: bool) -> Move:
    """Return `new` with the comment of the move it replaces, and by default its player."""
    if not is_named and _takes_a_turn(old) == _takes_a_turn(new):
        new = replace(new, player=old.player)
    return replace(new, comment=old.comment, extra=old.extra)


def _reassigned(
    checked: CheckedGame, number: int, before: list[Move], later: list[Move]
) -> list[Move]:
    """Return the `later` moves, giving each unnamed one to the player who is now in turn."""
    board, moves = checked.board(number, before), list(later)
    if board is None:
        return moves
    for index, move in enumerate(later):
        if isinstance(move, _UnnamedMove) and board.turn:
            moves[index] = replace(move, player=board.turn)
        try:
            board.push(moves[index])
        except HaggisError:
            break
    return moves


def _add_comment(checked: CheckedGame, entry: Entry) -> Edit:
    """Comment on the last move, or else on the round, or else on the game."""

    def added_to(comment: str | None) -> str | None:
        return f"{comment or ''} {entry.rest}".strip() or None

    number = (
        _chosen_round(checked, entry, 1) if entry.round is not None else max(1, len(checked.rounds))
    )
    record = checked.record(number)
    if entry.round is None and record.moves:
        last = replace(record.moves[-1], comment=added_to(record.moves[-1].comment))
        game = _with_round(checked, number, moves=[*record.moves[:-1], last])
    elif entry.round is not None or record.scores:
        game = _with_round(checked, number, comment=added_to(record.comment))
    else:
        game = replace(checked.game, comment=added_to(checked.game.comment))
    return Edit(game, ("Noted.",))


def _set_hand(checked: CheckedGame, entry: Entry) -> Edit:
    player, cards = split_name(_cards_in(entry), checked.game.players)
    player = player or entry.player or checked.turn
    number = _chosen_round(
        checked, entry, max(1, len(checked.rounds)) if checked.is_over else checked.open_round
    )
    hands = dict(checked.record(number).hands)
    if cards.lower() == "none":
        hands.pop(player, None)
    else:
        hands[player] = notation.hand(read_cards(cards, checked.game.players))
    reply = f"Round {number}, {player}'s hand: {hands.get(player, 'not known')}."
    return Edit(_with_round(checked, number, hands=hands), (reply,), number)


def _set_haggis(checked: CheckedGame, entry: Entry) -> Edit:
    """Set the haggis of the last round, when it is turned up, or of the next if that has one."""
    cards = None if _cards_in(entry).lower() == "none" else notation.cards(entry.rest)
    is_taken = not checked.rounds or (
        cards and checked.rounds[-1].record.haggis and not checked.is_over
    )
    number = _chosen_round(checked, entry, checked.open_round if is_taken else len(checked.rounds))
    reply = f"Round {number}, the haggis: {cards or 'not known'}."
    return Edit(_with_round(checked, number, haggis=cards), (reply,), number)


def _cards_in(entry: Entry) -> str:
    if not entry.rest:
        raise HaggisError(f"{entry.word} takes its cards, or none to clear it")
    return entry.rest


def _concede(checked: CheckedGame, entry: Entry) -> Edit:
    game = checked.game
    if game.conceded:
        raise HaggisError(f"{game.conceded} has conceded already")
    player = find_player(entry.rest, game.players) if entry.rest else entry.player or checked.turn
    return Edit(replace(game, conceded=player), (f"{player} concedes.",))


def _figures(entry: Entry, players: Sequence[str]) -> list[int]:
    typed = entry.rest.replace(",", " ").split()
    if len(typed) != len(players) or "=" in entry.rest:
        raise HaggisError(
            f"{entry.word} takes one number for each of {', '.join(players)}, in that order"
        )
    return list(map(read_figure, typed))


def _set_totals(checked: CheckedGame, entry: Entry) -> Edit:
    """Note the running totals as they were written, by default after the last finished round."""
    number = checked.open_round - 1 if entry.round is None else entry.round
    if not 1 <= number < checked.open_round:
        raise HaggisError("totals can only be noted after a round that is over")
    players = checked.game.players
    totals = dict(zip(players, _figures(entry, players), strict=True))
    return Edit(_with_round(checked, number, totals=totals), round=number)


def _set_scores(checked: CheckedGame, entry: Entry) -> Edit:
    players = checked.game.players
    figures = _figures(entry, players)
    number = _chosen_round(checked, entry, _round_to_score(checked, figures))
    bets = _bets_without_plays(checked, number)
    scores = {
        player: Itemised(score=figure, bet=bets.get(player, 0)) if bets else figure
        for player, figure in zip(players, figures, strict=True)
    }
    moves = checked.record(number).moves if not bets else None
    return Edit(_with_round(checked, number, scores=scores, moves=moves or None), round=number)


def _score_by_questions(
    checked: CheckedGame, entry: Entry, ask: Callable[[Question], None]
) -> Edit:
    number, players = _chosen_round(checked, entry, checked.open_round), checked.game.players
    record = checked.record(number)
    run = checked.rounds[number - 1].run if record.moves else None
    bets = _bets_without_plays(checked, number) if run else {}
    tally = Tally(players, checked.rules, RecordedFacts.of(run) if run else None)
    for question in tally.questions(GivenFacts(bets=list(bets.items()))):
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
    if run and run.stops_early and not (bets or entry.forced or checked.game.conceded):
        # A round with scores must have all its moves or none.
        begun = "; ".join(map(_with_comment, run.moves_made))
        comment = f"{record.comment or ''} The round began: {begun}.".strip()
        game = _with_round(checked, number, scores=scores, moves=None, comment=comment)
        kept = f"The moves of round {number} stop before its end, so they are now its comment."
        return Edit(game, (settled, kept), number)
    game = _with_round(checked, number, scores=scores, moves=None if bets else record.moves or None)
    return Edit(game, (settled,), number)


def _with_comment(move: Move) -> str:
    return move_words(move) + (f" ({move.comment})" if move.comment else "")


def _round_to_score(checked: CheckedGame, figures: list[int]) -> int:
    """Return the round that typed scores are for: the last, until its scores are right."""
    if not checked.rounds:
        return 1
    number, last = len(checked.rounds), checked.rounds[-1]
    if not last.record.scores:
        next_has_begun = (
            last.run.stops_early and number > 1 and not checked.record(number - 1).scores
        )
        return number - next_has_begun
    points = last.audited.points
    is_settled = points and not last.mismatch and figures != list(map(sum, points))
    has_only_scores = last.run.has_only_scores and not checked.game.conceded
    return number + bool(has_only_scores or (is_settled and not checked.is_over))


def _bets_without_plays(checked: CheckedGame, number: int) -> dict[str, int]:
    """Return the bets of a round that has no other moves. They are stored with its scores."""
    record = checked.record(number)
    if not record.moves:
        written = record.scores.items()
        return {p: s.bet for p, s in written if isinstance(s, Itemised) and s.bet is not None}
    is_cut_short = checked.game.conceded or checked.rounds[number - 1].run.illegal
    if is_cut_short or any(move.bet is None or move.comment for move in record.moves):
        return {}
    return {move.player: move.bet or 0 for move in record.moves}


def round_with_moves(checked: CheckedGame, entry: Entry) -> int:
    """Return the round that an entry names, or else the last one that has moves."""
    played = (n for n in range(len(checked.rounds), 0, -1) if checked.record(n).moves)
    return _chosen_round(checked, entry, next(played, checked.open_round))


def _chosen_round(checked: CheckedGame, entry: Entry, default: int) -> int:
    """Return the round that an entry names, or else `default`. It may be the next round."""
    number, rounds = default if entry.round is None else entry.round, len(checked.rounds)
    if not 1 <= number <= rounds + 1:
        raise HaggisError(f"there is no round {number}: the game has {count(rounds, 'round')}")
    if number > rounds:
        _refuse_if_conceded(checked.game)
    return number


def _with_round(checked: CheckedGame, number: int, **changes: object) -> Game:
    """Return the game with some fields of one round replaced."""
    record, rounds = replace(checked.record(number), **changes), list(checked.game.rounds)
    if len(record.moves or ()) > limits.MAX_MOVES or number > limits.MAX_ROUNDS:
        raise HaggisError("the log is at its limit of moves or rounds")
    rounds[number - 1 : number] = [record]
    return replace(checked.game, rounds=rounds)


def _refuse_if_conceded(game: Game) -> None:
    if game.conceded:
        raise HaggisError(f"{game.conceded} has conceded: undo that to go on")
