"""The keys that both viewers share, and the places that they jump to."""

from bisect import bisect_left, bisect_right

from haggis_replay.replays.steps import Step
from haggis_replay.replays.timeline import Replay

KEYS = [
    ("← →", "one move back or forward"),
    ("↑ ↓", "previous or next end of a trick"),
    ("[ ]", "previous or next round (also PgUp, PgDn)"),
    ("Home End", "start or end of the game"),
    ("e", "next end of a round; with Shift, the previous"),
    ("b  t  f", "next bomb, bet or finding; with Shift, the previous"),
    ("m", "next costly move; with Shift, the previous"),
    ("v", "switch the point of view"),
    ("l", "legal plays"),
    ("?", "this help"),
]
LETTERS = {"m": "costly move", "f": "finding", "e": "round end", "b": "bomb", "t": "bet"}
MARK_SIGNS = {"mistake": "??", "hindsight": "?!", "unchecked": "?", "unsolved": "~"}
GRADE_SIGNS = {"blunder": "??", "mistake": "?", "inaccuracy": "?!"}


def legend(replay: Replay) -> list[str]:
    signs = GRADE_SIGNS if replay.is_coached else MARK_SIGNS
    return [
        "Suits: blue, yellow, green, red, orange. A plain rank has no known suit.",
        f"Marks: ! finding, {', '.join(f'{sign} {name}' for name, sign in signs.items())}.",
    ]


def sign(step: Step) -> str:
    """What marks a step in the move list."""
    return "!" if step.findings else _cost_sign(step)


def _cost_sign(step: Step) -> str:
    if step.error:
        return GRADE_SIGNS[step.error.grade]
    return MARK_SIGNS.get(step.mark.verdict, "") if step.mark else ""


def stops(replay: Replay) -> dict[str, list[int]]:
    """For each kind of jump, its places in the timeline."""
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
        "costly move": [i for i, s in steps if _cost_sign(s)],
    }


def jump(places: list[int], here: int, direction: int) -> int | None:
    index = bisect_right(places, here) if direction > 0 else bisect_left(places, here) - 1
    return places[index] if 0 <= index < len(places) else None
