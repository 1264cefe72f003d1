"""The keys that both viewers share, and the places that they jump to."""

from bisect import bisect_left, bisect_right

from haggis_replay.replays.steps import Step
from haggis_replay.replays.timeline import Replay

KEYS = [
    ("← →", "one move back or forward"),
    ("↑ ↓", "previous or next end of a trick"),
    ("[ ]", "previous or next round (also PgUp, PgDn)"),
    ("Home End", "start or end of the game"),
    ("b  t  f", "next bomb, bet or finding; with Shift, the previous"),
    ("m", "next costly move of a review; with Shift, the previous"),
    ("v", "switch the point of view"),
    ("l", "legal plays"),
    ("?", "this help"),
]
LETTERS = {"b": "bomb", "t": "bet", "f": "finding", "m": "costly move"}
MARK_SIGNS = {"mistake": "??", "hindsight": "?!", "unchecked": "?", "unsolved": "~"}
LEGEND = (
    "Suits: blue, yellow, green, red, orange.",
    f"Marks: ! finding, {', '.join(f'{sign} {name}' for name, sign in MARK_SIGNS.items())}.",
)


def sign(step: Step) -> str:
    """What marks a step in the move list."""
    return "!" if step.findings else MARK_SIGNS.get(step.mark.verdict, "") if step.mark else ""


def stops(replay: Replay) -> dict[str, list[int]]:
    """For each kind of jump, its places in the timeline."""
    steps = list(enumerate(replay.timeline))
    return {
        "trick": [i for i, s in steps if s.trick or s.kind == "deal" or i == len(steps) - 1],
        "round": [i for i, s in steps if s.kind == "deal"],
        "bomb": [i for i, s in steps if s.bomb],
        "bet": [i for i, s in steps if s.bet],
        "finding": [i for i, s in steps if s.findings],
        "costly move": [i for i, s in steps if s.mark and s.mark.verdict in MARK_SIGNS],
    }


def jump(places: list[int], here: int, direction: int) -> int | None:
    index = bisect_right(places, here) if direction > 0 else bisect_left(places, here) - 1
    return places[index] if 0 <= index < len(places) else None
