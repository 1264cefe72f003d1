"""What the coach says of one decision. Every value in it is an estimate."""

from collections.abc import Iterable
from typing import NamedTuple

_GRAVITY = {"inaccuracy": 1, "mistake": 2, "blunder": 3}


class Alternative(NamedTuple):
    """One thing that a player could do."""

    words: str
    value: float
    """The expected margin for the round."""
    out_first: float
    possible: float
    """Where the log has no suits, the share of the sampled ones that allow it."""


class Lesson(NamedTuple):
    player: str
    round: int
    move: int
    kind: str
    """`bet`, `play` or `give`. A bet that was not made has the move of the first play."""
    before: int
    """How many moves had been made in the position that was judged."""
    grade: str
    loss: float
    played: Alternative
    best: Alternative
    options: tuple[Alternative, ...]
    """Best first: all of them for an error, or else the best few and the one played."""
    theme: str | None = None
    """The kind of error, if it was one."""
    reason: str | None = None
    win_chance: float | None = None
    """Of winning the game, after the move played. None with no target, or no known totals."""

    @property
    def is_error(self) -> bool:
        return self.theme is not None

    @property
    def is_excused(self) -> bool:
        """Whether it is graded good, for a reason, though it loses points."""
        return self.reason is not None and not self.is_error

    @property
    def gravity(self) -> tuple[int, float]:
        """The grade comes first, since a loss that depends on unknown suits is graded kindly."""
        return _GRAVITY.get(self.grade, 0), self.loss

    def cards(self, option: Alternative) -> tuple[str, ...]:
        if self.kind != "play" or option.words == "pass":
            return ()
        return tuple(option.words.partition(" as ")[0].split())


def costliest(lessons: Iterable[Lesson]) -> list[Lesson]:
    """The errors, the gravest first."""
    errors = (lesson for lesson in lessons if lesson.is_error)
    return sorted(errors, key=lambda lesson: lesson.gravity, reverse=True)


def spoken(option: str) -> str:
    return "no bet" if option == "bet 0" else option
