"""A whole game as a sequence of steps, with the audit's findings and any annotations."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import overload

from haggis_replay.audits.audit import Audit, AuditedGame, audit_game
from haggis_replay.audits.findings import ABOUT_THE_FILE, Finding
from haggis_replay.errors import HaggisError
from haggis_replay.logs.records import Game
from haggis_replay.play.game import Overrides
from haggis_replay.replays.annotations import AnnotatedRound, worst_first
from haggis_replay.replays.steps import Step, round_steps, without_hands
from haggis_replay.words import count, who_won

_SHOWN_AT_THE_DEAL = ("bad_deal", "round_after_end", "no_moves")


@dataclass(frozen=True, repr=False)
class Replay(Sequence[Step]):
    """A game as a sequence of steps, one for each legal move. A notebook displays it as a viewer.

    Make one with `replay`.

    Args:
        audit: The game's audit.
        timeline: Everywhere that a viewer stops: the steps, the deals and any illegal moves.
        start: The index in `timeline` at which a viewer opens.
        pov: The player whose point of view this is, if any.
        is_coached: Whether the steps have the coach's annotations.
        story: The coach's summary. It depends on every hand, so a point of view has none.
        omissions: What the coach or a review left out, and why.
        stories: The same summary as `story`, told for each coached player in turn.

    Example:
        >>> game = hr.replay("sample_logs/two_players.json")
        >>> game[0].round, game[0].move
        (1, 1)
    """

    audit: Audit
    timeline: tuple[Step, ...]
    start: int = 0
    pov: str | None = None
    is_coached: bool = False
    story: tuple[str, ...] = ()
    omissions: tuple[str, ...] = ()
    stories: Mapping[str, tuple[str, ...]] = field(default_factory=dict, compare=False)

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """The steps of the legal moves."""
        return tuple(step for step in self.timeline if step.kind not in ("deal", "illegal"))

    def at(self, round: int, move: int = 0) -> Step:
        """The step of one move.

        Args:
            round: The round's number, from 1.
            move: The move's number in that round. The deal is 0.
        """
        return self.timeline[_index(self.timeline, round, move)]

    def player(self, name: str) -> str:
        """A player's name as the log spells it.

        Args:
            name: The name in any letter case.
        """
        return self.timeline[0].position.seat(name).player

    def seen_by(self, player: str) -> "Replay":
        """The replay without what one player could not see.

        Args:
            player: Whose point of view to take.
        """
        timeline = tuple(step.seen_by(player) for step in self.timeline)
        audit = replace(self.audit, findings=list(map(without_hands, self.audit.findings)))
        pov = self.player(player)
        return replace(self, audit=audit, timeline=timeline, pov=pov, story=(), stories={})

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


def build_replay(audited: AuditedGame, round: int | None = None, move: int | None = None) -> Replay:
    """The replay of an audited game. `round` and `move` say where a viewer opens."""
    game, audit, rounds = audited
    if not rounds:
        raise HaggisError(f"{audit.source or 'the game'} has no rounds to replay")
    by_round = [round_steps(each, number) for number, each in enumerate(rounds, 1)]
    for finding in audit.findings:
        steps, index = _place_of(finding, by_round)
        steps[index] = replace(steps[index], findings=(*steps[index].findings, finding))
    timeline = [step for steps in by_round for step in steps]
    if game.comment:
        timeline[0] = replace(timeline[0], comments=(game.comment, *timeline[0].comments))
    timeline[-1] = replace(timeline[-1], ending=tuple(_ending(game, audit)))
    start = _index(timeline, 1 if round is None else round, move or 0)
    return Replay(audit, tuple(timeline), start)


def with_annotations(replay: Replay, round_: AnnotatedRound) -> Replay:
    """The replay with one round's annotations and chances of winning on its steps."""
    by_move, chances = defaultdict(list), defaultdict[int, dict[str, float]](dict)
    for annotation in round_.annotations:
        by_move[annotation.move].append(annotation)
        if annotation.win_chance is not None:
            chances[annotation.move][annotation.player] = annotation.win_chance
    for error in (each for each in round_.annotations if each.is_error):
        # Without a point just before it, an error could hide in what the opponent's move gave.
        if error.best.win_chance is not None:
            chances[error.before].setdefault(error.player, error.best.win_chance)
    if round_.win_chances:
        last = max(step.move for step in replay.timeline if step.round == round_.number)
        chances[0], chances[last] = round_.win_chances

    def annotated(step: Step) -> Step:
        own = worst_first(by_move[step.move])
        if own and own[0].solution:
            return replace(step, mark=own[0])
        return replace(step, lessons=tuple(own), chances=tuple(chances[step.move].items()))

    steps = (annotated(s) if s.round == round_.number else s for s in replay.timeline)
    return replace(replay, timeline=tuple(steps))


def game_ending(game: Game) -> tuple[str, ...]:
    """The sentences that end a game's replay; none if its last round has no scores yet."""
    _, audit, rounds = audit_game(game, Overrides())
    has_scores = rounds[-1].points or rounds[-1].run.record.scores
    return tuple(_ending(game, audit)) if has_scores else ()


def _place_of(finding: Finding, by_round: list[list[Step]]) -> tuple[list[Step], int]:
    """The round's steps and the index among them at which a finding is shown."""
    end = 0 if finding.code in _SHOWN_AT_THE_DEAL + ABOUT_THE_FILE else -1
    steps = by_round[finding.round - 1 if finding.round else end]
    return steps, min(finding.move, len(steps) - 1) if finding.move else end


def _ending(game: Game, audit: Audit) -> Iterator[str]:
    result = who_won(
        audit.winner, finished=audit.finished, conceded=game.conceded, totals=audit.totals
    )
    breaks_the_rules = audit.status == "illegal" and not audit.verified
    yield f"As the log has it, {result}." if audit.winner and breaks_the_rules else f"{result}."
    if breaks_the_rules:
        yield "This result is unverified, since the log breaks the rules."
    elif not audit.verified:
        yield "This result is unverified: it relies on written scores."
    yield from audit.notes


def _index(timeline: Sequence[Step], round: int, move: int) -> int:
    in_round = [index for index, step in enumerate(timeline) if step.round == round]
    if not in_round:
        raise HaggisError(f"there is no round {round}: the last is round {timeline[-1].round}")
    if not 0 <= move < len(in_round):
        raise HaggisError(f"round {round} has no move {move}: it stops at move {len(in_round) - 1}")
    return in_round[move]
