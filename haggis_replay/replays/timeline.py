"""A whole game as steps."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from os import PathLike
from typing import overload

from haggis_replay.audits.audit import Audit, audit_game
from haggis_replay.audits.findings import ABOUT_THE_FILE, Finding
from haggis_replay.errors import HaggisError
from haggis_replay.logs.reader import read
from haggis_replay.logs.records import Game, checked
from haggis_replay.play.game import Overrides
from haggis_replay.replays.steps import Narrator, Step, without_hands
from haggis_replay.words import count, figures

_OPENS_A_ROUND = ("bad_deal", "round_after_end", "no_moves")


@dataclass(frozen=True, repr=False)
class Replay(Sequence[Step]):
    """A game's steps, one for each legal move. In a notebook it displays as the viewer."""

    audit: Audit
    timeline: tuple[Step, ...]
    """Where a viewer stops: the steps, and also each deal and each illegal move."""
    start: int = 0
    """The place in the timeline at which a viewer opens."""
    pov: str | None = None
    is_coached: bool = False
    story: tuple[str, ...] = ()
    """The coach's opening sentences. They rest on every hand, so a point of view has none."""
    omissions: tuple[str, ...] = ()
    """What the coach or a review left out, and why."""

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        return tuple(step for step in self.timeline if step.kind not in ("deal", "illegal"))

    def at(self, round: int, move: int = 0) -> Step:
        """The step of one move. Move 0 is the deal."""
        return self.timeline[_index(self.timeline, round, move)]

    def player(self, name: str) -> str:
        """A player's name, from the way that it was typed."""
        return self.timeline[0].position.seat(name).player

    def seen_by(self, player: str) -> "Replay":
        """The replay without what that player could not see."""
        timeline = tuple(step.seen_by(player) for step in self.timeline)
        audit = replace(self.audit, findings=list(map(without_hands, self.audit.findings)))
        return replace(self, audit=audit, timeline=timeline, pov=self.player(player), story=())

    @overload
    def __getitem__(self, index: int) -> Step: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Step]: ...
    def __getitem__(self, index: int | slice) -> Step | Sequence[Step]:
        return self.steps[index]

    def __len__(self) -> int:
        return len(self.steps)

    def __repr__(self) -> str:
        return f"<Replay of {', '.join(self.audit.players)}: {count(len(self), 'step')}>"

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        from haggis_replay.views.notebook import replay_bundle

        return replay_bundle(self)


def replay(
    game: Game | str | PathLike[str],
    *,
    round: int | None = None,
    move: int | None = None,
    pov: str | None = None,
    rules: str | None = None,
    target: int | str | None = None,
) -> Replay:
    """Re-execute a game. `round` and `move` say where a viewer opens."""
    game = checked(game) if isinstance(game, Game) else read(game)
    _, audit, rounds = audit_game(game, Overrides.of(rules, target))
    if not rounds:
        raise HaggisError(f"{audit.source or 'the game'} has no rounds to replay")
    by_round = [Narrator(each, number).steps() for number, each in enumerate(rounds, 1)]
    for finding in audit.findings:
        steps, index = _place_of(finding, by_round)
        steps[index] = replace(steps[index], findings=(*steps[index].findings, finding))
    timeline = [step for steps in by_round for step in steps]
    if game.comment:
        timeline[0] = replace(timeline[0], comments=(game.comment, *timeline[0].comments))
    timeline[-1] = replace(timeline[-1], ending=tuple(_ending(game, audit)))
    start = _index(timeline, 1 if round is None else round, move or 0)
    whole = Replay(audit, tuple(timeline), start)
    return whole if pov is None else whole.seen_by(pov)


def last_step(game: Game) -> Step:
    """The latest step of a game, without the work of describing its earlier rounds."""
    _, audit, rounds = audit_game(game, Overrides())
    step = Narrator(rounds[-1], len(rounds)).steps()[-1]
    findings = tuple(f for f in audit.findings if (f.round, f.move) == (step.round, step.move))
    ending = tuple(_ending(game, audit)) if step.scores else ()
    return replace(step, findings=findings, ending=ending)


def _place_of(finding: Finding, by_round: list[list[Step]]) -> tuple[list[Step], int]:
    end = 0 if finding.code in _OPENS_A_ROUND + ABOUT_THE_FILE else -1
    steps = by_round[finding.round - 1 if finding.round else end]
    return steps, min(finding.move, len(steps) - 1) if finding.move else end


def _ending(game: Game, audit: Audit) -> Iterator[str]:
    if game.conceded:
        yield f"{game.conceded} concedes."
    totals = f": {figures(game.players, list(audit.totals.values()))}" if audit.totals else ""
    rests_on_illegal_play = audit.status == "illegal" and not audit.verified
    if audit.winner and rests_on_illegal_play:
        yield f"As the log has it, {audit.winner} is the winner{totals}."
    elif audit.winner:
        yield f"{audit.winner} wins the game{totals}."
    else:
        yield f"The game {'ends with no winner' if audit.finished else 'is not finished'}{totals}."
    if rests_on_illegal_play:
        yield "This result is unverified, since the log breaks the rules."
    elif not audit.verified:
        yield "This result is unverified: it rests on written scores."
    yield from audit.notes


def _index(timeline: Sequence[Step], round: int, move: int) -> int:
    in_round = [index for index, step in enumerate(timeline) if step.round == round]
    if not in_round:
        raise HaggisError(f"there is no round {round}: the last is round {timeline[-1].round}")
    if not 0 <= move < len(in_round):
        raise HaggisError(f"round {round} has no move {move}: it stops at move {len(in_round) - 1}")
    return in_round[move]
