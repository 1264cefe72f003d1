"""The coach's lessons as every viewer words and orders them."""

from collections.abc import Sequence
from typing import NamedTuple

from haggis_replay.replays.annotations import Alternative, Lesson, spoken
from haggis_replay.replays.steps import Step
from haggis_replay.replays.timeline import Replay
from haggis_replay.words import about, count

ESTIMATES = "Values are the expert's estimates, on what the player could see."
SO_FAR = "With a point of view, only that player's decisions up to this move are shown."
NO_GRAPH = "With no target or no known totals, there is no chance of winning to draw."
BEFORE = "before the choice"
HEADINGS = ["option", "est. margin", "out first"]
_LEADING_OPTIONS = 5
_PRAISE = {"forced": "Forced", "best": "Best move", "good": "Good move"}


class Chance(NamedTuple):
    """A point of the graph."""

    place: int
    value: float
    words: str


def mistakes(steps: Sequence[Step]) -> list[tuple[int, Lesson]]:
    """Each with its place in the timeline, the costliest first."""
    found = [(i, x) for i, step in enumerate(steps) for x in step.lessons if x.is_error]
    return sorted(found, key=lambda pair: pair[1].gravity, reverse=True)


def chances(steps: Sequence[Step], player: str) -> list[Chance]:
    return [
        Chance(place, chance, _chance_words(chance, step))
        for place, step in enumerate(steps)
        for name, chance in step.chances
        if name == player
    ]


def _chance_words(chance: float, step: Step) -> str:
    if step.ending and step.scores and chance in (0, 1):
        return "won" if chance else "lost"
    return about(chance)


def judged_players(replay: Replay) -> list[str]:
    """Those with a lesson, the lowest total first: the loser has most to ask."""
    judged = {lesson.player for step in replay.timeline for lesson in step.lessons}
    players = [player for player in replay.audit.players if player in judged]
    return sorted(players, key=lambda player: (replay.audit.totals or {}).get(player, 0))


def title(lesson: Lesson) -> str:
    if lesson.is_excused:
        return "Not counted as an error"
    praise = _PRAISE.get(lesson.grade, lesson.grade.capitalize())
    return praise.replace("move", "bet") if lesson.kind == "bet" else praise


def verdict(lesson: Lesson) -> str:
    played, best = f"“{name(lesson.played)}”", f"“{name(lesson.best)}”"
    if lesson.grade == "forced":
        return "There was no other choice."
    if lesson.grade == "best":
        return f"The expert finds nothing clearly better than {played}."
    if not round(lesson.loss):
        return f"{played} is about as good as {best}."
    return f"{played} costs about {count(round(lesson.loss), 'point')}. Better was {best}."


def theme(lesson: Lesson) -> str:
    return (lesson.theme or "").replace("_", " ")


def name(option: Alternative) -> str:
    return spoken(option.words)


def figures(option: Alternative) -> list[str]:
    return [f"{option.value:+z.1f}", _percent(option.out_first)]


def _percent(chance: float) -> str:
    """An estimate never rounds to a certainty."""
    return "<1%" if chance < 0.01 else ">99%" if chance > 0.99 else f"{chance:.0%}"


def tags(lesson: Lesson, option: Alternative) -> list[str]:
    applies = {
        "played": option == lesson.played,
        "best": option == lesson.best,
        "if suits allow": option.possible < 1 and option != lesson.played,
    }
    return [tag for tag, holds in applies.items() if holds]


def leading_options(lesson: Lesson) -> list[Alternative]:
    """The best few, and the one played."""
    kept = (*lesson.options[:_LEADING_OPTIONS], lesson.best, lesson.played)
    return [option for option in lesson.options if option in kept]
