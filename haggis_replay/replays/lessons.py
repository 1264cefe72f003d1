"""What the coach says of one decision. Every value in it is an estimate."""

from typing import NamedTuple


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
    theme: str | None = None
    """The kind of error, if it was one."""
    reason: str | None = None

    @property
    def is_error(self) -> bool:
        return self.theme is not None

    def cards(self, option: Alternative) -> tuple[str, ...]:
        if self.kind != "play" or option.words == "pass":
            return ()
        return tuple(option.words.partition(" as ")[0].split())
