"""One player's decisions in one round, each with its grade."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from haggis_replay.advice.coaching.chances import during_round
from haggis_replay.advice.coaching.grades import ERRORS, Grade, grade
from haggis_replay.advice.coaching.themes import theme_of
from haggis_replay.bots.expert.options import Option, Standpoint
from haggis_replay.bots.expert.views import View
from haggis_replay.logs.records import Move
from haggis_replay.play.runs import Run
from haggis_replay.play.setting import Setting

Kind = Literal["bet", "play", "give"]
_OPTIONS_KEPT = 5


class Valued(NamedTuple):
    words: str
    value: float
    out_first: float
    possible: float
    """The share of the sampled suits that allow it."""


@dataclass(frozen=True, slots=True)
class Choice:
    round: int
    move: int
    player: str
    kind: Kind
    before: int
    """How many moves had been made in the position that was judged."""
    played: Valued
    best: Valued
    options: tuple[Valued, ...]
    """Best first: all of them for an error, or else the best few and the one played."""
    grade: str
    theme: str | None
    reason: str | None
    win_chance: float | None
    """Of winning the game, after the move played. None with no target, or no known totals."""

    @property
    def loss(self) -> float:
        return round(self.best.value - self.played.value, 2)


class Judge:
    def __init__(
        self, run: Run, seat: int, setting: Setting, target: int | None, deep: bool
    ) -> None:
        self._run, self._setting, self._target, self._deep = run, setting, target, deep
        self._standpoint = Standpoint(run, seat)
        self._own = {
            number: move
            for number, move in enumerate(run.legal_moves, 1)
            if move.player == run.players[seat]
        }

    def choices(self) -> Iterator[Choice]:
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

    def _bet(self, number: int, before: int, amount: int, leader: int | None) -> Choice:
        views = self._standpoint.views(before, leader)
        if views[0].now["outs"]:  # any bet is void by now
            move, (value, chance) = Move("", bet=amount), self._standpoint.standing(views)
            options = [Option(move, f"bet {amount}", value=value, out_first=chance)]
        else:
            options = self._standpoint.bets(views)
        played = next(option for option in options if option.move.bet == amount)
        return self._graded(number, "bet", before, views, options, played)

    def _play(self, number: int, move: Move) -> Choice:
        views = self._standpoint.views(number - 1, self._standpoint.seat)
        options = self._standpoint.moves(views)
        played = self._standpoint.among(options, number)
        return self._graded(number, "play", number - 1, views, options, played)

    def _gift(self, number: int, move: Move) -> Choice:
        views = self._standpoint.views(number - 1, None)
        options = self._standpoint.gifts(views, self._setting.totals)
        played = next(option for option in options if option.move.give == move.give)
        if len(options) == 1 or self._run.state.rules.bomb_trick != "chosen":
            return self._choice(
                number, "give", number - 1, [played], played, Grade("forced", played)
            )
        verdict = Grade("best" if played is options[0] else "good", options[0])
        return self._choice(number, "give", number - 1, options, played, verdict)

    def _graded(
        self,
        number: int,
        kind: Kind,
        before: int,
        views: list[View],
        options: list[Option],
        played: Option,
    ) -> Choice:
        verdict = grade(views, options, played, self._setting, self._deep)
        if verdict.name not in ERRORS:
            return self._choice(number, kind, before, options, played, verdict)
        theme, reason = theme_of(views, played, verdict.best)
        verdict = verdict._replace(excuse=" ".join(filter(None, [reason, verdict.excuse])))
        return self._choice(number, kind, before, options, played, verdict, theme)

    def _choice(
        self,
        number: int,
        kind: Kind,
        before: int,
        options: list[Option],
        played: Option,
        verdict: Grade,
        theme: str | None = None,
    ) -> Choice:
        totals, target = self._setting.totals, self._target
        seat, ranked = self._standpoint.seat, sorted(options, key=lambda option: -option.value)
        shown = [o for n, o in enumerate(ranked) if theme or n < _OPTIONS_KEPT or o is played]
        return Choice(
            round=self._setting.number,
            move=number,
            player=self._standpoint.player,
            kind=kind,
            before=before,
            played=_valued(played),
            best=_valued(verdict.best),
            options=tuple(map(_valued, shown)),
            grade=verdict.name,
            theme=theme,
            reason=verdict.excuse,
            win_chance=round(during_round(totals, target, seat, played.value, played.out_first), 3)
            if totals and target
            else None,
        )


def _valued(option: Option) -> Valued:
    return Valued(option.words, round(option.value, 2), round(option.out_first, 3), option.possible)
