"""One player's decisions in one round, each with its grade."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from haggis_replay.advice.coaching.chances import during_round
from haggis_replay.advice.coaching.grades import ERRORS, Grade, grade
from haggis_replay.advice.coaching.themes import theme_of
from haggis_replay.bots.expert.options import Option, Standpoint
from haggis_replay.bots.expert.views import View
from haggis_replay.logs.records import Move
from haggis_replay.play.run import Run
from haggis_replay.replays.lessons import Alternative, Lesson
from haggis_replay.rules.standing import Standing

_OPTIONS_KEPT = 5


class _Decision(NamedTuple):
    move: int
    kind: Literal["bet", "play", "give"]
    before: int
    """How many moves had been made in the position that is judged."""
    views: list[View]
    options: list[Option]
    played: Option


class Judge:
    def __init__(
        self, run: Run, seat: int, setting: Standing, target: int | None, deep: bool
    ) -> None:
        self._run, self._setting, self._target, self._deep = run, setting, target, deep
        self._standpoint = Standpoint(run, seat)
        self._own = {
            number: move
            for number, move in enumerate(run.moves_made, 1)
            if move.player == run.players[seat]
        }

    def lessons(self) -> Iterator[Lesson]:
        return map(self._lesson, self._decisions())

    def _decisions(self) -> Iterator[_Decision]:
        unmade_bet = self._unmade_bet()
        for number, move in self._own.items():
            if move.bet is not None:
                yield self._bet(number, number - 1, move.bet, self._setting.leader)
            elif move.give:
                yield self._gift(number, move)
            else:
                if number == unmade_bet:
                    lead, leader = self._run.lead() or (number, 0)
                    is_early = self._run.state.rules.bets == "before_play"
                    yield self._bet(number, (lead if is_early else number) - 1, 0, leader)
                yield self._play(number, move)

    def _unmade_bet(self) -> int | None:
        """The move of the first play or, if the round ended without one, of the last pass."""
        if any(move.bet is not None for move in self._own.values()):
            return None
        plays = [number for number, move in self._own.items() if move.play]
        return plays[0] if plays else max(self._own, default=None) if self._run.points else None

    def _bet(self, number: int, before: int, amount: int, leader: int | None) -> _Decision:
        views = self._standpoint.views(before, leader)
        if views[0].now["outs"]:  # any bet is void by now
            move, (value, chance) = Move("", bet=amount), self._standpoint.standing(views)
            options = [Option(move, f"bet {amount}", value=value, out_first=chance)]
        else:
            options = self._standpoint.bets(views)
        played = next(option for option in options if option.move.bet == amount)
        return _Decision(number, "bet", before, views, options, played)

    def _play(self, number: int, move: Move) -> _Decision:
        views = self._standpoint.views(number - 1, self._standpoint.seat)
        options = self._standpoint.moves(views)
        played = self._standpoint.among(options, number)
        return _Decision(number, "play", number - 1, views, options, played)

    def _gift(self, number: int, move: Move) -> _Decision:
        views = self._standpoint.views(number - 1, None)
        options = self._standpoint.gifts(views, self._setting.totals)
        played = next(option for option in options if option.move.give == move.give)
        is_free = self._run.state.rules.bomb_trick == "chosen"
        return _Decision(
            number, "give", number - 1, views, options if is_free else [played], played
        )

    def _grade(self, decision: _Decision) -> Grade:
        options, played = decision.options, decision.played
        if decision.kind == "give" and len(options) > 1:
            return Grade("best" if played is options[0] else "good", options[0])
        return grade(decision.views, options, played, self._setting, self._deep)

    def _lesson(self, decision: _Decision) -> Lesson:
        verdict, played = self._grade(decision), decision.played
        theme, reason = None, verdict.excuse
        if verdict.name in ERRORS:
            theme, fault = theme_of(decision.views, played, verdict.best)
            reason = f"{fault} {reason}" if reason else fault
        ranked = sorted(decision.options, key=lambda option: -option.value)
        shown = [o for n, o in enumerate(ranked) if theme or n < _OPTIONS_KEPT or o is played]
        done, best = _rounded(played), _rounded(verdict.best)
        return Lesson(
            player=self._standpoint.player,
            round=self._setting.number,
            move=decision.move,
            kind=decision.kind,
            before=decision.before,
            grade=verdict.name,
            loss=round(best.value - done.value, 2),
            played=done,
            best=best,
            options=tuple(map(_rounded, shown)),
            theme=theme,
            reason=reason,
            win_chance=self._win_chance(played),
        )

    def _win_chance(self, played: Option) -> float | None:
        totals, target, seat = self._setting.totals, self._target, self._standpoint.seat
        if not (totals and target):
            return None
        return round(during_round(totals, target, seat, played.value, played.out_first), 3)


def _rounded(option: Option) -> Alternative:
    value, out_first = round(option.value, 2), round(option.out_first, 3)
    return Alternative(option.words, value, out_first, option.possible)
