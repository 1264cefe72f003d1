"""What happened at one move, and the position that it left."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from haggis_replay.audits.check import AuditedRound
from haggis_replay.audits.findings import Finding
from haggis_replay.logs.records import move_words
from haggis_replay.play.position import Position, RoundPositions
from haggis_replay.play.run import Event, kind_of
from haggis_replay.replays.annotations import Lesson
from haggis_replay.rules.scoring import Points
from haggis_replay.words import count

_TELLS_OF_HIDDEN_CARDS = {
    "bad_deal": "the deal is not one that the deck can give",
    "card_not_held": "the play has a card that its player does not hold",
    "not_clean": "a field is not in its clean form",
}


def without_hands(finding: Finding) -> Finding:
    message = _TELLS_OF_HIDDEN_CARDS.get(finding.code, finding.message)
    return replace(finding, message=message, details=())


class TrickResult(NamedTuple):
    winner: str
    receiver: str
    points: int
    bombed: bool


class Mark(NamedTuple):
    """A review's verdict on a move."""

    verdict: str
    text: str
    line: str | None = None
    """The play that follows a better move. It shows the opponent's cards."""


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
    """A move, with the position after it. A viewer also stops at each deal and illegal move."""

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
    """Set on the move that decides who takes a trick."""
    scores: tuple[PlayerScore, ...] = ()
    """Set on a round's last step, if it has computed or written scores."""
    notes: tuple[str, ...] = ()
    """What followed from the move, in words."""
    ending: tuple[str, ...] = ()
    """On the last step of all, how the game stands."""
    comments: tuple[str, ...] = ()
    findings: tuple[Finding, ...] = ()
    mark: Mark | None = None
    lessons: tuple[Lesson, ...] = ()
    """The coach's, the costliest first. A first play has two, if no bet came before it."""
    chances: tuple[tuple[str, float], ...] = ()
    """Players with their estimated chances of winning the game, each on what they could see."""

    @property
    def error(self) -> Lesson | None:
        return next((lesson for lesson in self.lessons if lesson.is_error), None)

    def seen_by(self, player: str) -> "Step":
        """The step without what that player could not see."""
        position = self.position.seen_by(player)
        mark = self.mark._replace(line=None) if self.mark and self.player == position.pov else None
        return replace(
            self,
            position=position,
            findings=tuple(map(without_hands, self.findings)),
            mark=mark,
            lessons=tuple(lesson for lesson in self.lessons if lesson.player == position.pov),
            chances=tuple(pair for pair in self.chances if pair[0] == position.pov),
        )

    def __repr__(self) -> str:
        return f"<Step: round {self.round}, move {self.move}, {self.text}>"


# FROM-DOCSTRING Turns one checked round into steps.


class Narrator:
    """Puts words to each event of a round's history, beside the position that it left."""

    def __init__(self, checked: AuditedRound, number: int) -> None:
        self._checked, self._number = checked, number

    def steps(self) -> list[Step]:
        run, number = self._checked.run, self._number
        lead = run.lead()
        hindsight = RoundPositions(run, number, self._checked.before, lead[1] if lead else None)
        positions = hindsight.positions()
        text = f"Round {number} " + ("has only scores" if run.has_only_scores else "is dealt")
        comments = _comments(run.record.comment)
        steps = [Step("deal", text, next(positions), number, 0, comments=comments)]
        steps += map(_step, hindsight.history, positions)
        if refused := run.refused_move:
            text = f"{move_words(refused)}: illegal, so the round stops here"
            where = steps[-1].position, number, run.made + 1
            comments = _comments(refused.comment)
            steps.append(Step("illegal", text, *where, refused.player, comments=comments))
        steps[-1] = self._with_result(steps[-1])
        return steps

    def _with_result(self, step: Step) -> Step:
        checked, run = self._checked, self._checked.run
        points: Sequence[Points | None] = checked.points or [None] * len(run.players)
        scores = tuple(map(PlayerScore, run.players, points, checked.written, checked.after))
        seats = (
            s._replace(total=t) for s, t in zip(step.position.seats, checked.after, strict=True)
        )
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
