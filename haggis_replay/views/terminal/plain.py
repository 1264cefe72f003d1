"""A replay as lines of text."""

from collections.abc import Iterator

from rich.console import Console, RenderableType
from rich.text import Text

from haggis_replay.replays.annotations import Lesson
from haggis_replay.replays.steps import Step
from haggis_replay.replays.timeline import Replay
from haggis_replay.views import annotations, captions
from haggis_replay.views.terminal import cards, viewer_coach
from haggis_replay.views.terminal.console import SEVERITY_STYLES, Grid, say
from haggis_replay.views.text import clean


def print_replay(out: Console, replay: Replay, only_round: int | None = None) -> None:
    """Print from the step at which the replay opens, to the end of the game or of one round."""
    say(out, f"{', '.join(replay.audit.players)}: {captions.heading(replay.audit)}", "bold")
    if alert := captions.alert(replay.audit):
        say(out, alert, SEVERITY_STYLES["error"])
    for line in (*replay.story, *replay.omissions):
        say(out, line)
    for index, step in enumerate(replay.timeline[replay.start :]):
        if only_round not in (None, step.round):
            break
        if step.kind == "deal":
            out.print()
            say(out, step.text, "bold")
        else:
            say(out, f"{step.move:4}  {step.text}")
        if (step.kind == "deal" and not step.scores) or (index == 0 and step.move):
            print_hands(out, step)
        for lesson in step.lessons:
            if lesson.is_error:
                _print_lesson(out, lesson, replay.at(lesson.round, lesson.before))
        for part in aftermath(step):
            if isinstance(part, Text):
                _print_indented(out, part)
            else:
                out.print(part)
    if replay.is_coached:
        _print_mistakes(out, [s for s in replay.timeline if only_round in (None, s.round)])


def _print_lesson(out: Console, lesson: Lesson, before: Step) -> None:
    hand = cards.hand(before.position.seat(lesson.player))
    _print_indented(out, f"Hand {annotations.BEFORE}: ", hand)
    for line in viewer_coach.lesson_lines(lesson, annotations.leading_options(lesson)):
        _print_indented(out, line)


def _print_mistakes(out: Console, steps: list[Step]) -> None:
    if mistakes := annotations.mistakes(steps):
        out.print()
        say(out, "Mistakes, worst first", "bold")
        for _, lesson in mistakes:
            _print_indented(out, viewer_coach.mistake_line(lesson))
        say(out, annotations.ESTIMATES, "dim")


def print_hands(out: Console, step: Step) -> None:
    for seat in step.position.seats:
        _print_indented(out, clean(seat.player), ": ", cards.hand(seat))
    if step.position.pov:
        _print_indented(out, "Not yet seen: ", cards.cards(step.position.unseen))


def _print_indented(out: Console, *parts: str | Text) -> None:
    out.print(Text.assemble(" " * 6, *parts), soft_wrap=True)


def aftermath(step: Step) -> Iterator[RenderableType]:
    """What follows a step's own line: findings, outcomes, scores and comments."""
    for finding in step.findings:
        for line in captions.finding_lines(finding):
            yield Text(clean(line), SEVERITY_STYLES[finding.severity])
    for line in captions.mark_lines(step.mark):
        yield Text(clean(line), "magenta")
    for comment in step.comments:
        yield Text(f"# {clean(comment)}", "italic cyan")
    for note in step.notes:
        yield Text(clean(note))
    if step.position.haggis:
        yield Text.assemble("Haggis: ", cards.cards(step.position.haggis))
    if step.scores:
        yield Grid(captions.score_table(step))
    for line in step.ending:
        yield Text(clean(line), "bold")
