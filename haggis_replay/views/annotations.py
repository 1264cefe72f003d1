"""The words that every viewer uses for annotations, their options and the chance of winning."""

from collections.abc import Sequence
from typing import NamedTuple

from haggis_replay.replays.annotations import Annotation, Choice
from haggis_replay.replays.steps import Step, annotations_of
from haggis_replay.replays.timeline import Replay
from haggis_replay.words import about, count

ESTIMATES = "Values are the expert's estimates, on what each player could see."
EXACT = "Costs are exact, for players who both see all the cards."
SO_FAR = "With a point of view, only that player's decisions up to this move are shown."
NO_GRAPH = "With no target or no known totals, there is no chance of winning to draw."
BEFORE = "before the choice"
HEADINGS = ["option", "est. margin", "out first"]
ERROR_SIGNS = {"blunder": "??", "mistake": "?", "inaccuracy": "?!"}
FACE_UP_SIGN = "~"
"""Marks a move that a review finds costly with the cards face up, but does not call a mistake."""
SIGNS = ERROR_SIGNS | dict.fromkeys(["hindsight", "unchecked"], FACE_UP_SIGN)
_LEADING_OPTIONS = 5


class Chance(NamedTuple):
    """A point on the graph of one player's chance of winning."""

    place: int
    """An index into the timeline."""
    value: float
    words: str


def mistakes(steps: Sequence[Step]) -> list[tuple[int, Annotation]]:
    """Each error with its index in the timeline, the worst first."""
    found = [(i, a) for i, step in enumerate(steps) for a in annotations_of(step) if a.is_error]
    return sorted(found, key=lambda pair: pair[1].gravity, reverse=True)


def chances(steps: Sequence[Step], player: str) -> list[Chance]:
    """The points of one player's graph."""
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


def graded_players(replay: Replay) -> list[str]:
    """The players who have annotations, the lowest total first, since the loser is shown first."""
    graded = {each.player for step in replay.timeline for each in annotations_of(step)}
    players = [player for player in replay.audit.players if player in graded]
    return sorted(players, key=lambda player: (replay.audit.totals or {}).get(player, 0))


def title(annotation: Annotation) -> str:
    """The grade as a heading, such as "Blunder" or "Good bet"."""
    if annotation.is_excused:
        return "Not counted as an error"
    grade = annotation.grade.capitalize()
    if annotation.grade in ("best", "good"):
        return f"{grade} {'bet' if annotation.kind == 'bet' else 'move'}"
    return grade


def summary(annotation: Annotation) -> str:
    """What the move cost, and what was better."""
    played, best = f"“{annotation.played.name}”", f"“{annotation.best.name}”"
    if annotation.grade == "forced":
        return "There was no other choice."
    if annotation.grade == "unsolved":
        return "The position was too large to solve."
    if annotation.solution:
        cost = f"{loss_words(annotation)} against {best}" if annotation.loss else "nothing"
        return f"With the cards face up, {played} costs {cost}."
    if annotation.grade == "best":
        return f"The expert finds nothing clearly better than {played}."
    if not round(annotation.loss):
        return f"{played} is about as good as {best}."
    return f"{played} costs {loss_words(annotation)}. Better was {best}."


def loss_words(annotation: Annotation) -> str:
    """The loss in points, with "about" if it is an estimate."""
    return f"{'' if annotation.solution else 'about '}{count(round(annotation.loss), 'point')}"


def reasons(annotation: Annotation) -> list[str]:
    """The sentences that explain the grade."""
    unseen = "Without seeing the other hand,"
    if annotation.grade == "hindsight":
        return [f"{unseen} no move is clearly better."]
    if annotation.solution and (better := annotation.solution.improvement):
        gain = f"{better.gain:.1f} on average (standard error {better.standard_error:.1f})"
        line = [f"Line: {better.line}."] if better.line else []
        return [f"{unseen} “{better.words}” is better by {gain}.", *line]
    return [annotation.reason] if annotation.reason else []


def basis(annotation: Annotation) -> str:
    """A footnote that says whether the annotation's values are estimates."""
    return EXACT if annotation.solution else ESTIMATES


def theme_words(theme: str | None) -> str:
    return (theme or "").replace("_", " ")


def figures(option: Choice) -> list[str]:
    """An option's margin and its chance of going out first, which never shows as 0% or 100%."""
    chance = option.out_first
    percent = "<1%" if chance < 0.01 else ">99%" if chance > 0.99 else f"{chance:.0%}"
    return [f"{option.value:+z.1f}", percent]


def tags(annotation: Annotation, option: Choice) -> list[str]:
    """The labels beside an option in a table."""
    applies = {
        "played": option == annotation.played,
        "best": option == annotation.best,
        "if suits allow": option.possible < 1 and option != annotation.played,
    }
    return [tag for tag, holds in applies.items() if holds]


def leading_options(annotation: Annotation) -> list[Choice]:
    """The best few options, and the one played."""
    kept = (*annotation.options[:_LEADING_OPTIONS], annotation.best, annotation.played)
    return [option for option in annotation.options if option in kept]
