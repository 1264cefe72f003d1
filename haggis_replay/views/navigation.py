"""The keys that both viewers share, and the places that they jump to."""

from bisect import bisect_left, bisect_right

from haggis_replay.replays.steps import Step, annotations_of
from haggis_replay.replays.timeline import Replay
from haggis_replay.views.annotations import ERROR_SIGNS, FACE_UP_SIGN, SIGNS

KEYS = [
    ("← →", "one move back or forward"),
    ("↑ ↓", "previous or next end of a trick"),
    ("[ ]", "previous or next round"),
    ("Home End", "start or end of the game"),
    ("e", "next end of a round; with Shift, the previous"),
    ("b  t  f", "next bomb, bet or finding; with Shift, the previous"),
    ("m", "next costly move; with Shift, the previous"),
    ("v", "switch the point of view"),
    ("l", "legal plays"),
    ("?", "this help"),
]
LETTERS = {"m": "costly move", "f": "finding", "e": "round end", "b": "bomb", "t": "bet"}
MARKS = [
    f"Marks: ! finding, {', '.join(f'{sign} {grade}' for grade, sign in ERROR_SIGNS.items())}.",
    f"In a review, {FACE_UP_SIGN} cost points with the cards face up, but is no proven mistake.",
]
LEGEND = ["Suits: blue, yellow, green, red, orange. A plain rank has no known suit.", *MARKS]


def sign(step: Step) -> str:
    """The mark beside a step in the move list."""
    return "!" if step.findings else _grade_sign(step)


def _grade_sign(step: Step) -> str:
    return next((SIGNS[each.grade] for each in annotations_of(step) if each.grade in SIGNS), "")


def stops(replay: Replay) -> dict[str, list[int]]:
    """For each kind of jump, the indexes in the timeline at which it stops."""
    steps = list(enumerate(replay.timeline))
    deals = [i for i, s in steps if s.kind == "deal"]
    ends = [i - 1 for i in [*deals[1:], len(steps)]]
    return {
        "trick": sorted({*deals, *ends, *(i for i, s in steps if s.trick)}),
        "round": deals,
        "round end": ends,
        "bomb": [i for i, s in steps if s.bomb],
        "bet": [i for i, s in steps if s.bet],
        "finding": [i for i, s in steps if s.findings],
        "costly move": [i for i, s in steps if _grade_sign(s)],
    }


def jump(places: list[int], here: int, direction: int) -> int | None:
    """The next of the sorted places after `here`, or before it; None if there is none."""
    index = bisect_right(places, here) if direction > 0 else bisect_left(places, here) - 1
    return places[index] if 0 <= index < len(places) else None
