"""Proves that a play goes out before any opponent, whatever they hold, and says how.

The opponents may answer with any cards that the player has not seen, so one search covers every
possible hand. It only finds ways in which the player beats every answer and never passes.
"""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from haggis_replay.advice.reasons.knowledge import Knowledge, ReadPlay
from haggis_replay.rules.combinations import Reading

_MOST_STEPS = 600
"""How many plays are tried before the search gives up."""

Responses: TypeAlias = tuple[ReadPlay | None, ...]
"""What each opponent does in turn after a play. None is a pass."""


class Way(NamedTuple):
    """A play, and how to go on after anything that the opponents can do."""

    play: ReadPlay
    unanswered: "Way | None" = None
    """The next lead if everyone passes. None if the play goes out."""
    replies: "tuple[tuple[Responses, Way], ...]" = ()
    """The reply to each set of responses in which someone plays."""

    @property
    def leads(self) -> list["Way"]:
        """This way and those that follow it while nobody answers."""
        return [self, *(self.unanswered.leads if self.unanswered else ())]

    @property
    def is_unbeatable(self) -> bool:
        """Whether no play of it can be answered."""
        return not any(way.replies for way in self.leads)


def sure_way(known: Knowledge, play: ReadPlay) -> Way | None:
    """A sure way out that begins with this play; None if there is none that is quick to prove."""
    prover = _Prover()
    try:
        return prover.after(known, play, False) or prover.after(known, play, True)
    except _OutOfSteps:
        return None


class _OutOfSteps(Exception):
    pass


class _Prover:
    """A depth-first search. Without `answerable`, it tries only plays that nothing can beat."""

    def __init__(self) -> None:
        self._steps = 0
        self._found: dict[tuple[Knowledge, ReadPlay, bool], Way | None] = {}

    def after(self, known: Knowledge, play: ReadPlay, answerable: bool) -> Way | None:
        if (key := (known, play, answerable)) not in self._found:
            self._steps += 1
            if self._steps > _MOST_STEPS:
                raise _OutOfSteps
            self._found[key] = self._prove(known.after_own(play[0]), play, answerable)
        return self._found[key]

    def _prove(self, known: Knowledge, play: ReadPlay, answerable: bool) -> Way | None:
        if not known.hand:
            return Way(play)
        replies: list[tuple[Responses, Way]] = []
        for responses, then, top in _all_responses(known, play[1]):
            if not any(responses):
                continue
            if not answerable or not all(each.cards_left for each in then.opponents):
                return None
            used = [way.play for _, way in replies]
            if not (reply := self._best(then, top, True, used)):
                return None
            replies.append((responses, reply))
        lead = self._best(known, None, answerable, [])
        return lead and Way(play, lead, tuple(replies))

    def _best(
        self, known: Knowledge, top: Reading | None, answerable: bool, used: list[ReadPlay]
    ) -> Way | None:
        """The way that is simplest to tell: out at once, or unbeatable, or a reply already used."""
        plays = known.plays(frozenset([top] if top else []))
        plays.sort(key=lambda p: (p[0] != known.hand, p not in used, *_long_then_high(p)))
        for may_be_answered in sorted({False, answerable}):
            for play in plays:
                if way := self.after(known, play, may_be_answered):
                    return way
        return None


def _long_then_high(play: ReadPlay) -> tuple[int, int, int]:
    cards, reading = play
    return reading.kind == "bomb", -cards.bit_count(), -reading.top


def _all_responses(
    known: Knowledge, top: Reading, so_far: Responses = ()
) -> Iterator[tuple[Responses, Knowledge, Reading]]:
    """Each way that the turn can come round, with what is then known and the reading to beat.

    The strongest answers come first, since they are the likeliest to end the search.
    """
    index = len(so_far)
    if index == len(known.opponents):
        yield so_far, known, top
        return
    for play in reversed(known.answers(index, top)):
        yield from _all_responses(known.after_answer(index, play[0]), play[1], (*so_far, play))
    yield from _all_responses(known, top, (*so_far, None))
