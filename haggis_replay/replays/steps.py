"""What happened at one move, and the position that it left."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from haggis_replay.audits.findings import Finding
from haggis_replay.play.position import Position
from haggis_replay.replays.lessons import Lesson
from haggis_replay.rules.scoring import Points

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
