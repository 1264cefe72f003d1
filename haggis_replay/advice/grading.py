"""The coach's grades: compare a move with the search's best, and name the loss.

`docs/reference/coach.md` says where the thresholds come from.
"""

from collections.abc import Iterator
from functools import cache

from haggis_replay.advice.hint import choice_of, search_on
from haggis_replay.advice.reasons.explanation import explain_error
from haggis_replay.engine.expert.options import Option, PlayerView, player_view_of
from haggis_replay.engine.expert.search import DEEP, NEARLY_ALL, USUAL, Search
from haggis_replay.errors import HaggisError, brief
from haggis_replay.logs.records import Move
from haggis_replay.play.board import Board, run_of, standing_of
from haggis_replay.play.run import Run
from haggis_replay.replays.annotations import ERROR_GRADES, Annotation
from haggis_replay.rules.standing import Standing

LEAST_LOSS = {"blunder": 25.0, "mistake": 10.0, "inaccuracy": 5.0, "good": 0.5, "best": 0.0}
"""The smallest loss, in points, that gets each grade."""
CHANCE_PER_POINT = 0.005
"""What a point is worth near the target of a level game. It sets the thresholds in chance."""
_OPTIONS_KEPT = 5


def grade(board: Board, move: Move, *, deep: bool = False) -> Annotation:
    """What the coach says of a play, pass, bet or gift, if it were made on this board.

    The result has `grade`, `loss`, `chance_loss`, `theme` and `reason`, as in the rows of `coach`.
    Its `played` and `best` are options as `evaluate` gives them. The board is not changed.

    Args:
        board: The position before the move.
        move: A legal move. An illegal one raises `HaggisError`.
        deep: Search more moves in more deals, which takes about five times as long.

    Example:
        >>> board = hr.Board.deal(["North", "East"], seed=1)
        >>> hr.grade(board, hr.Move("North", "J Q K")).grade
        'blunder'
    """
    if not isinstance(move, Move):
        raise HaggisError(f"a grade is for a Move, not {brief(move)}")
    search, after = search_on(board, move.player, deep), board.copy()
    after.push(move)
    move = run_of(after).moves_made[-1]
    if move.bet is None and not search.option_for(move):
        # No sample of the unknown suits allows the move, so take samples that do.
        player_view = player_view_of(after, move.player)
        search = Search(player_view, search.made, standing_of(board), DEEP if deep else USUAL)
    return _annotation(search, search.made + 1, move)


def graded_decisions(run: Run, seat: int, standing: Standing, deep: bool) -> Iterator[Annotation]:
    """An annotation for each decision of a seat whose hand is known, in a legal round."""
    player_view, lead = PlayerView(run, seat), run.lead()
    standing = standing._replace(leader=lead[1]) if lead else standing

    @cache
    def search_after(made: int) -> Search:
        return Search(player_view, made, standing, DEEP if deep else USUAL)

    own = {n: move for n, move in enumerate(run.moves_made, 1) if move.player == player_view.player}
    unmade_bet = _unmade_bet(own, is_over=run.state.over)
    for number, move in own.items():
        if number == unmade_bet:
            last_chance = lead[0] if lead and run.state.rules.bets == "before_play" else number
            yield _annotation(search_after(last_chance - 1), number, Move(move.player, bet=0))
        yield _annotation(search_after(number - 1), number, move)


def _unmade_bet(own: dict[int, Move], is_over: bool) -> int | None:
    """The move at which "no bet" is graded: the first play, or else the round's last pass."""
    if any(move.bet is not None for move in own.values()):
        return None
    plays = [number for number, move in own.items() if move.play]
    return plays[0] if plays else max(own, default=None) if is_over else None


def _annotation(search: Search, number: int, move: Move) -> Annotation:
    options, played, best = _options(search, move)
    done, better = choice_of(played), choice_of(best)
    loss, chance_loss = max(round(better.value - done.value, 2), 0.0), None
    if done.win_chance is not None and better.win_chance is not None:
        chance_loss = max(round(better.win_chance - done.win_chance, 4), 0.0)
    size = _size(search, played, best, loss, chance_loss or 0)
    name = next(name for name, least in LEAST_LOSS.items() if size >= least)
    if len(options) == 1:
        name = "forced"
    elif move.give:
        name = "best" if played is best else "good"
    elif name == "best" and (loss >= LEAST_LOSS["good"] or (move.bet or 0) > (best.move.bet or 0)):
        name = "good" if search.by_chance else name  # it lost the tie
    theme = reason = lines = None
    if name in ERROR_GRADES:
        theme, reason, lines = explain_error(search, played, best)
    shown = [o for n, o in enumerate(options) if theme or n < _OPTIONS_KEPT or o is played]
    return Annotation(
        player=move.player,
        round=search.standing.number,
        move=number,
        kind="give" if move.give else "play" if move.bet is None else "bet",
        before=search.made,
        grade=name,
        loss=loss,
        played=done,
        best=better,
        options=tuple(map(choice_of, shown)),
        theme=theme,
        reason=reason,
        win_chance=done.win_chance,
        chance_loss=chance_loss,
        by_chance=search.by_chance,
        lines=lines,
    )


def _size(search: Search, played: Option, best: Option, loss: float, chance_loss: float) -> float:
    """The loss that gives the grade, in points."""
    if search.by_chance:
        size = round(chance_loss / CHANCE_PER_POINT, 2)
        # A difference that may be sampling error counts only as far as the points bear it out.
        return min(size, loss) if search.is_tied(best, played) else size
    # A move that is nowhere better is an error, however unlikely the deals in which it is worse.
    least_error = LEAST_LOSS["inaccuracy"]
    return max(loss, least_error) if search.sure_loss(played) >= least_error else loss


def _options(search: Search, move: Move) -> tuple[list[Option], Option, Option]:
    """All the options of a decision, best first; the one that was played; and the best."""
    if move.bet is not None:
        bets = search.bets()
        played = next(bet for bet in bets if bet.move.bet == move.bet)
        return ([played], played, played) if search.is_bet_void else (bets, played, bets[0])
    best = next(option for option in search.moves() if option.possible >= NEARLY_ALL)
    found = search.option_for(move)
    assert found
    if move.give and not search.player_view.chooses_gifts:
        return [found], found, found
    is_new = not search.is_candidate(found) or found.possible < NEARLY_ALL
    best = search.ranked([best, found])[0] if is_new else best
    return [best, *(option for option in search.moves() if option is not best)], found, best
