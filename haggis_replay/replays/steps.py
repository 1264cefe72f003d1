"""The steps of a replay: what happened at each move of a round, and the position after it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from haggis_replay.audits.check import AuditedRound
from haggis_replay.audits.findings import Finding
from haggis_replay.logs.records import move_words
from haggis_replay.play.position import Position, RoundPositions
from haggis_replay.play.run import Event, Run, kind_of
from haggis_replay.replays.annotations import Annotation
from haggis_replay.rules.scoring import Points
from haggis_replay.rules.standing import Standing
from haggis_replay.words import count

_MESSAGES_WITHOUT_CARDS = {
    "bad_deal": "the deal is not one that the deck can give",
    "card_not_held": "the play has a card that its player does not hold",
    "not_clean": "a field is not in its clean form",
}


def without_hands(finding: Finding) -> Finding:
    """The finding without any text that could reveal hidden cards."""
    message = _MESSAGES_WITHOUT_CARDS.get(finding.code, finding.message)
    return replace(finding, message=message, details=())


class TrickResult(NamedTuple):
    """Who won a trick, and who received its points."""

    winner: str
    receiver: str
    points: int
    bombed: bool


class PlayerScore(NamedTuple):
    """One player's figures for a round. `sources` is None if the round was not scored."""

    player: str
    sources: Points | None
    written: int | None
    total: int | None

    @property
    def score(self) -> int | None:
        return None if self.sources is None else sum(self.sources)


@dataclass(frozen=True, slots=True, repr=False)
class Step:
    """One move of a replay, with the position after it. A deal or an illegal move is a step too.

    Steps come from `replay`.

    Args:
        kind: `deal`, `bet`, `play`, `pass`, `give` or `illegal`.
        text: The move in words.
        position: The table after the move.
        round: The round's number, from 1.
        move: The move's number in its round. The deal is 0.
        player: Who moved.
        cards: The cards of a play.
        reading: The combination that a play counts as.
        bomb: The name of the bomb, if the play is one.
        bet: The amount of a bet.
        given_to: Who receives the trick, for a `give`.
        trick: The trick's winner, receiver and points, on the move that decides who takes it.
        scores: Each player's computed and written score, on a round's last step.
        notes: What followed from the move, in words.
        ending: The result of the game in words, on the last step of all.
        comments: The log's comments on the move.
        findings: The audit's findings about the move.
        mark: A review's annotation of the move.
        lessons: The coach's annotations, the worst first. A first play has a second one, for the
            bet that was not made.
        chances: Players with their estimated chances of winning, each on what they could see.

    Example:
        >>> step = hr.replay("sample_logs/two_players.json").at(1, 0)
        >>> step.kind, step.text
        ('deal', 'Round 1 is dealt')
    """

    kind: Literal["deal", "bet", "play", "pass", "give", "illegal"]
    text: str
    position: Position
    round: int
    move: int
    player: str | None = None
    cards: tuple[str, ...] = ()
    reading: str | None = None
    bomb: str | None = None
    bet: int | None = None
    given_to: str | None = None
    trick: TrickResult | None = None
    scores: tuple[PlayerScore, ...] = ()
    notes: tuple[str, ...] = ()
    ending: tuple[str, ...] = ()
    comments: tuple[str, ...] = ()
    findings: tuple[Finding, ...] = ()
    mark: Annotation | None = None
    lessons: tuple[Annotation, ...] = ()
    chances: tuple[tuple[str, float], ...] = ()

    @property
    def error(self) -> Annotation | None:
        """The worst annotation that blames the player, if there is one."""
        return next((each for each in annotations_of(self) if each.is_error), None)

    def seen_by(self, player: str) -> "Step":
        """The step without what one player could not see.

        Args:
            player: Whose point of view to take.
        """
        position = self.position.seen_by(player)
        return replace(
            self,
            position=position,
            findings=tuple(map(without_hands, self.findings)),
            mark=self.mark.without_line() if self.mark and self.player == position.pov else None,
            lessons=tuple(each for each in self.lessons if each.player == position.pov),
            chances=tuple(pair for pair in self.chances if pair[0] == position.pov),
        )

    def __repr__(self) -> str:
        return f"<Step: round {self.round}, move {self.move}, {self.text}>"


def annotations_of(step: Step) -> tuple[Annotation, ...]:
    """A step's annotations from either evaluator, the worst first."""
    return (step.mark,) if step.mark else step.lessons


def round_steps(checked: AuditedRound, number: int) -> list[Step]:
    """The steps of one audited round: the deal, each legal move, and any illegal move."""
    run = checked.run
    lead = run.lead()
    walk = RoundPositions(run, number, checked.before, lead[1] if lead else None)
    positions = walk.positions()
    text = f"Round {number} " + ("has only scores" if run.has_only_scores else "is dealt")
    comments = _comments(run.record.comment)
    steps = [Step("deal", text, next(positions), number, 0, comments=comments)]
    steps += map(_step, walk.history, positions)
    if refused := run.refused_move:
        text = f"{move_words(refused)}: illegal, so the round stops here"
        where = steps[-1].position, number, run.made + 1
        comments = _comments(refused.comment)
        steps.append(Step("illegal", text, *where, refused.player, comments=comments))
    steps[-1] = _with_scores(steps[-1], checked)
    return steps


def run_steps(run: Run, standing: Standing) -> list[Step]:
    """The steps of a round that is in no log, such as one that is being played."""
    unknown = [None] * len(run.players)
    before = standing.totals or unknown
    scores = run.scores or [0] * len(run.players)
    after = [None if t is None else t + s for t, s in zip(before, scores, strict=True)]
    checked = AuditedRound(run, run.points, unknown, before, after, after_end=False)
    return round_steps(checked, standing.number)


def _with_scores(step: Step, checked: AuditedRound) -> Step:
    run = checked.run
    points: Sequence[Points | None] = checked.points or [None] * len(run.players)
    scores = tuple(map(PlayerScore, run.players, points, checked.written, checked.after))
    seats = (s._replace(total=t) for s, t in zip(step.position.seats, checked.after, strict=True))
    return replace(
        step,
        position=replace(step.position, seats=tuple(seats)),
        scores=scores if checked.points or run.record.scores else (),
    )


def _step(event: Event, position: Position) -> Step:
    move, reading = event.move, event.reading
    return Step(
        kind_of(move),
        f"{move_words(move)} ({reading})" if reading else move_words(move),
        position,
        position.round,
        position.move,
        move.player,
        cards=tuple((move.play or "").split()),
        reading=str(reading) if reading else None,
        bomb=reading.bomb if reading else None,
        bet=move.bet,
        given_to=move.give,
        trick=_trick_result(event),
        notes=tuple(_notes(event)),
        comments=_comments(move.comment),
    )


def _trick_result(event: Event) -> TrickResult | None:
    if gift := event.gift:
        return TrickResult(gift.giver, gift.receiver, gift.points, bombed=True)
    if (trick := event.trick) and not trick.bombed:
        return TrickResult(trick.winner, trick.winner, trick.points, bombed=False)
    return None


def _notes(event: Event) -> Iterator[str]:
    if out := event.exit:
        order, fullest = ("first", "second")[out.place - 1], count(out.fullest_hand, "card")
        yield f"{event.move.player} goes out {order}, against a hand of {fullest}."
    trick, gift = event.trick, event.gift
    if trick:
        won, points = f"{trick.winner} wins the trick with", count(trick.points, "point")
        if gift:
            yield f"{won} a bomb, so {gift.receiver} takes its {points}."
        elif trick.bombed:
            yield f"{won} a bomb, and must give away its {points}."
        else:
            yield f"{won} its highest play, and takes {points}."
    elif gift:
        yield f"{gift.receiver} takes {count(gift.points, 'point')}."


def _comments(comment: str | None) -> tuple[str, ...]:
    return (comment,) if comment else ()
