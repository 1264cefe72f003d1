"""The coach's grades: value each decision of one player in one round, and name the loss.

`docs/reference/coach.md` says where the thresholds come from.
"""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from haggis_replay.advice.chances import between_rounds, during_round, one_round_can_end
from haggis_replay.advice.reasons import explain_error
from haggis_replay.engine.expert.evaluate import EncodedView
from haggis_replay.engine.expert.options import Option, PlayerView
from haggis_replay.engine.expert.rollouts import SCORES, TO_THE_END
from haggis_replay.engine.expert.search import Effort, refine, rollout, search
from haggis_replay.logs.records import Move
from haggis_replay.play.run import Run
from haggis_replay.replays.annotations import ERROR_GRADES, Annotation, Choice
from haggis_replay.rules.standing import Standing

LEAST_LOSS = {"blunder": 25.0, "mistake": 10.0, "inaccuracy": 5.0, "good": 0.5, "best": 0.0}
"""The smallest loss, in points, that gets each grade."""
_LEAST_LOSS_SEARCHED = 2.5
SECOND_LOOK = Effort(deals=96, depth=6)
_WHOLE_ROUNDS = Effort(deals=96, depth=TO_THE_END)
_NEARLY_ALL, _SLIM_CHANCE = 0.85, 0.01
_OPTIONS_KEPT = 5


class _Grade(NamedTuple):
    name: str
    best: Option
    excuse: str | None = None
    """Why a loss was given a milder grade than its size."""


def _graded(
    views: Sequence[EncodedView],
    options: list[Option],
    played: Option,
    standing: Standing,
    deep: bool,
) -> _Grade:
    """The grade of the played option. `options` are best first; rollouts update their values."""
    candidates = [option for option in options if option.possible >= _NEARLY_ALL]
    if len(options) == 1:
        return _Grade("forced", played)
    if deep:
        sure = [option for option in candidates if option.possible == 1]
        search(views, sure, played, position=options)
    best = max([played, *candidates], key=lambda option: option.value)
    if best.value - played.value >= _LEAST_LOSS_SEARCHED:
        refine(views, [best, played], SECOND_LOOK, position=options)
        best = max(played, best, key=lambda option: option.value)
    loss = best.value - played.value
    name = _grade_of(loss)
    if name not in ERROR_GRADES:
        return _Grade(name, best)
    if _helps_win_the_game(views, played, best, standing):
        excuse = f"It costs points, but not the chance of winning a game to {standing.target}."
        return _Grade("good", best, excuse)
    milder = _grade_of(max(loss - _suit_allowance(played, best), LEAST_LOSS["good"]))
    unknown = "suits" if played.move.bet is None else "suits, or the leaders,"
    excuse = f"It costs less with some of the {unknown} that the log leaves open."
    return _Grade(milder, best, None if milder == name else excuse)


def _grade_of(loss: float) -> str:
    return next(name for name, least in LEAST_LOSS.items() if loss >= least)


def _suit_allowance(played: Option, best: Option) -> float:
    """The mean loss over the sampled suits, minus the loss that nearly all samples reach."""
    losses = sorted(
        best.estimates[sample].value - estimate.value if sample in best.estimates else 0
        for sample, estimate in played.estimates.items()
    )
    return max(sum(losses) / len(losses) - losses[int(len(losses) * (1 - _NEARLY_ALL))], 0)


def _helps_win_the_game(
    views: Sequence[EncodedView], played: Option, best: Option, standing: Standing
) -> bool:
    """Whether the played option wins more games than the best, or as many for a last bet."""
    totals, target = standing.totals, standing.target
    if not (totals and target and one_round_can_end(totals, target)):
        return False
    endings, shares = rollout(views, [best, played], _WHOLE_ROUNDS)
    after = endings[..., SCORES : SCORES + len(totals)] + totals
    chances = between_rounds(after, target)[..., views[0].seat]
    gains = chances[:, 1] - chances[:, 0]
    mean = shares @ gains
    error = (shares @ (gains - mean) ** 2 * (shares @ shares)) ** 0.5
    is_last_round = shares @ (after[:, 0].max(axis=-1) >= target) > _NEARLY_ALL
    if is_last_round and played.move.bet is not None:
        return bool(mean >= -max(error, _SLIM_CHANCE))
    return bool(mean > error)


class _Decision(NamedTuple):
    move: int
    kind: Literal["bet", "play", "give"]
    before: int
    """How many moves had been made in the position that is evaluated."""
    views: list[EncodedView]
    options: list[Option]
    played: Option


class Grader:
    """Annotates the decisions of one seat in a legal round whose hand is known."""

    def __init__(self, run: Run, seat: int, standing: Standing, deep: bool) -> None:
        self._run, self._standing, self._deep = run, standing, deep
        self._player_view = PlayerView(run, seat)
        self._own = {
            number: move
            for number, move in enumerate(run.moves_made, 1)
            if move.player == run.players[seat]
        }

    def annotations(self) -> Iterator[Annotation]:
        return map(self._annotation, self._decisions())

    def _decisions(self) -> Iterator[_Decision]:
        unmade_bet = self._unmade_bet()
        for number, move in self._own.items():
            if move.bet is not None:
                yield self._bet(number, number - 1, move.bet, self._standing.leader)
            elif move.give:
                yield self._gift(number, move)
            else:
                if number == unmade_bet:
                    lead, leader = self._run.lead() or (number, 0)
                    is_early = self._run.state.rules.bets == "before_play"
                    yield self._bet(number, (lead if is_early else number) - 1, 0, leader)
                yield self._play(number, move)

    def _unmade_bet(self) -> int | None:
        """The move at which "no bet" is graded: the first play, or else the round's last pass."""
        if any(move.bet is not None for move in self._own.values()):
            return None
        plays = [number for number, move in self._own.items() if move.play]
        return plays[0] if plays else max(self._own, default=None) if self._run.points else None

    def _bet(self, number: int, before: int, amount: int, leader: int | None) -> _Decision:
        views = self._player_view.views(before, leader)
        if views[0].now["outs"]:  # any bet is void by now
            move, (value, chance) = Move("", bet=amount), self._player_view.estimate(views)
            options = [Option(move, f"bet {amount}", value=value, out_first=chance)]
        else:
            options = self._player_view.bets(views)
        played = next(option for option in options if option.move.bet == amount)
        return _Decision(number, "bet", before, views, options, played)

    def _play(self, number: int, move: Move) -> _Decision:
        views = self._player_view.views(number - 1, self._player_view.seat)
        options = self._player_view.moves(views)
        played = self._player_view.option_played(options, number)
        return _Decision(number, "play", number - 1, views, options, played)

    def _gift(self, number: int, move: Move) -> _Decision:
        views = self._player_view.views(number - 1, None)
        options = self._player_view.gifts(views, self._standing.totals)
        played = next(option for option in options if option.move.give == move.give)
        is_free = self._run.state.rules.bomb_trick == "chosen"
        return _Decision(
            number, "give", number - 1, views, options if is_free else [played], played
        )

    def _grade(self, decision: _Decision) -> _Grade:
        options, played = decision.options, decision.played
        if decision.kind == "give" and len(options) > 1:
            return _Grade("best" if played is options[0] else "good", options[0])
        return _graded(decision.views, options, played, self._standing, self._deep)

    def _annotation(self, decision: _Decision) -> Annotation:
        graded, played = self._grade(decision), decision.played
        theme, reason = None, graded.excuse
        if graded.name in ERROR_GRADES:
            theme, fault = explain_error(decision.views, played, graded.best)
            reason = f"{fault} {reason}" if reason else fault
        ranked = sorted(decision.options, key=lambda option: -option.value)
        shown = [o for n, o in enumerate(ranked) if theme or n < _OPTIONS_KEPT or o is played]
        done, best = _choice(played), _choice(graded.best)
        return Annotation(
            player=self._player_view.player,
            round=self._standing.number,
            move=decision.move,
            kind=decision.kind,
            before=decision.before,
            grade=graded.name,
            loss=round(best.value - done.value, 2),
            played=done,
            best=best,
            options=tuple(map(_choice, shown)),
            theme=theme,
            reason=reason,
            win_chance=self._win_chance(played),
        )

    def _win_chance(self, played: Option) -> float | None:
        totals, target, seat = self._standing.totals, self._standing.target, self._player_view.seat
        if not (totals and target):
            return None
        return round(during_round(totals, target, seat, played.value, played.out_first), 3)


def _choice(option: Option) -> Choice:
    value, out_first = round(option.value, 2), round(option.out_first, 3)
    cards = tuple((option.move.play or "").split())
    return Choice(option.words, value, out_first, option.possible, cards)
