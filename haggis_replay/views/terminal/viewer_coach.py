"""The coach's lessons, graph and mistakes, as terminal text."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from haggis_replay.replays.annotations import Alternative, Lesson
from haggis_replay.replays.steps import Step
from haggis_replay.views import annotations
from haggis_replay.views.navigation import GRADE_SIGNS
from haggis_replay.views.terminal import cards
from haggis_replay.views.text import clean, shorten

GRADE_STYLES = {"blunder": "bold #f2555a", "mistake": "bold #f08c2e", "inaccuracy": "#c9a800"}
_BLOCKS = " ▁▂▃▄▅▆▇█"


def lesson_lines(lesson: Lesson, options: Sequence[Alternative]) -> Iterator[Text]:
    style = GRADE_STYLES.get(lesson.grade, "bold" if lesson.is_excused else "green")
    yield Text.assemble(
        (f"{annotations.title(lesson)}: ", style), clean(annotations.verdict(lesson))
    )
    if lesson.reason:
        yield Text(clean(lesson.reason))
    if options:
        option, margin, out_first = annotations.HEADINGS
        yield Text(f"{margin}  {out_first}  {option}", "dim")
    for each in options:
        value, chance = annotations.figures(each)
        tags = ", ".join(annotations.tags(lesson, each))
        tag = (f"  ({tags})" if tags else "", style if each == lesson.played else "green")
        yield Text.assemble(f"{value:>11}  {chance:>9}  ", _option(lesson, each), tag)


def _option(lesson: Lesson, option: Alternative) -> Text:
    names = lesson.cards(option)
    return cards.cards(names) + clean(annotations.name(option)).removeprefix(" ".join(names))


def mistake_line(lesson: Lesson) -> Text:
    return Text.assemble(
        (f"{GRADE_SIGNS[lesson.grade]:<2} about {lesson.loss:3.0f}", GRADE_STYLES[lesson.grade]),
        f"  {shorten(lesson.player, 16)}, round {lesson.round}, move {lesson.move}: ",
        annotations.theme(lesson),
    )


def graph(
    steps: Sequence[Step], known: int, here: int, player: str, height: int, width: int
) -> Text:
    """One player's chance over the first `known` steps, with their mistakes' signs below it."""
    chances = {point.place: point.value for point in annotations.chances(steps[:known], player)}
    rows = height - 1
    lines, latest = [Text() for _ in range(height)], None
    for column in range(width):
        places = places_of(column, width, len(steps))
        shown = [place for place in places if place < known]
        latest = next((chances[place] for place in reversed(shown) if place in chances), latest)
        eighths = 0
        if shown and latest is not None and shown[0] <= max(chances):
            eighths = max(1, round(latest * rows * 8))
        colour = "#4d9fff" if steps[places[0]].round % 2 else "#3a78c2"
        for row, line in enumerate(reversed(lines[:-1])):
            block = _BLOCKS[max(0, min(eighths - 8 * row, 8))]
            line.append(block, "#e8eaec on #5d6670" if here in places else colour)
        errors = [x for p in shown if (x := steps[p].error) and x.player == player]
        if worst := max(errors, key=lambda lesson: lesson.gravity, default=None):
            lines[-1].append("▲", GRADE_STYLES[worst.grade])
        else:
            lines[-1].append(" ")
    return Text("\n").join(lines)


def places_of(column: int, width: int, steps: int) -> range:
    """The places in the timeline that a column of the graph stands for."""
    first = column * steps // width
    return range(first, max(first + 1, (column + 1) * steps // width))
