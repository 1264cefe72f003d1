"""The words that every viewer uses for annotations, their options and the chance of winning."""

from collections.abc import Sequence
from typing import NamedTuple

from haggis_replay.replays.annotations import Annotation, Choice, Line, is_exact
from haggis_replay.replays.annotations import loss_words as loss_words
from haggis_replay.replays.steps import Step, annotations_of
from haggis_replay.replays.timeline import Replay
from haggis_replay.words import about

ESTIMATES = "Each decision is judged on what its player could see."
EXACT = "Costs are exact, for players who both see all the cards."
SO_FAR = "With a point of view, only that player's decisions up to this move are shown."
NO_GRAPH = "With no target or no known totals, there is no chance of winning to draw."
BEFORE = "before the choice"
SAMPLED_DEAL = (
    "A sampled deal, not the real one. Its hidden cards fit what the player could see and are "
    "typical of the difference, and the later moves are the coach's."
)
SAMPLED_SUITS = "The log has no suits, so those of every hand are sampled too."
BASES = {"exact": "exact", "search": "searched", "net": "first look"}
"""What each `basis` of a value is called."""
BASES_EXPLAINED = (
    "A value is exact if no hidden card matters, searched if the move was played out in sampled "
    "deals, and otherwise only the expert's first look."
)
MARGIN_EXPLAINED = "The margin is the expected points for the round, less the average opponent's."
NEAR_THE_TARGET = "This round may end the game, so the chance of winning it ranks the options."
LEGEND = [
    MARGIN_EXPLAINED,
    "≈21 is an estimated loss of 21 points of margin. Near the target, ≈14% is a loss of 14 "
    "percentage points in the chance of winning the game.",
    BASES_EXPLAINED,
]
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


def mistakes(steps: Sequence[Step], player: str | None = None) -> list[tuple[int, Annotation]]:
    """Each error, or each of one player's, with its index in the timeline. The worst is first."""
    found = [
        (index, each)
        for index, step in enumerate(steps)
        for each in annotations_of(step)
        if each.is_error and player in (None, each.player)
    ]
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
    if not round(annotation.gravity[1]):
        return f"{played} is about as good as {best}."
    return f"{played} costs {loss_words(annotation)}. Better was {best}."


def short_loss(annotation: Annotation) -> str:
    """The loss as a figure for a narrow list: "12" if exact, or "≈21", or "≈14%" of the chance."""
    sign = "" if is_exact(annotation) else "≈"
    return f"{sign}{annotation.gravity[1]:.0f}{'%' if annotation.by_chance else ''}"


def line_titles(annotation: Annotation) -> tuple[str, str]:
    """The headings of the played line and of the best one."""
    return f"After {annotation.played.name} (played)", f"After {annotation.best.name} (better)"


def line_caveat(line: Line) -> str:
    """What in a line is sampled and not real."""
    return SAMPLED_DEAL if line.has_suits else f"{SAMPLED_DEAL} {SAMPLED_SUITS}"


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


def headings(by_chance: bool) -> list[str]:
    """The headings of a table of options: the option's own, then one for each of its `figures`."""
    return ["option", *(["wins game"] if by_chance else []), "margin", "out first", "basis"]


def figures(option: Choice, by_chance: bool = False) -> list[str]:
    """An option's cells in a table. Near the target, the chance of winning comes first."""
    is_solved = option.basis == "exact"
    cells = [f"{option.value:+z.1f}", _percent(option.out_first, is_solved), BASES[option.basis]]
    return [_percent(option.win_chance, is_solved), *cells] if by_chance else cells


def _percent(chance: float | None, is_solved: bool) -> str:
    """A chance for a table. An estimate never shows as 0% or 100%."""
    if chance is None:
        return ""
    if is_solved and chance in (0, 1):
        return f"{chance:.0%}"
    return "<1%" if chance < 0.01 else ">99%" if chance > 0.99 else f"{chance:.0%}"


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
