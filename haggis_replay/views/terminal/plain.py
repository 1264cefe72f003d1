"""A replay as lines of text."""

from collections.abc import Iterator

from rich.console import Console, RenderableType
from rich.text import Text

from haggis_replay.engine.replaying.games import Mark, Replay
from haggis_replay.engine.replaying.steps import Step
from haggis_replay.views import captions
from haggis_replay.views.cells import Cells
from haggis_replay.views.terminal import cards
from haggis_replay.views.terminal.console import say, table
from haggis_replay.views.text import clean

_FINDING_STYLES = {"error": "bold red", "warning": "yellow"}


def print_replay(out: Console, replay: Replay, only_round: int | None = None) -> None:
    """Print from the step at which the replay opens, to the end of the game or of one round."""
    say(out, f"{', '.join(replay.audit.players)}: {captions.heading(replay.audit)}", "bold")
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
        for part in aftermath(step, replay._marks.get((step.round, step.move))):
            is_text = isinstance(part, Text)
            out.print(
                Text.assemble(" " * 6, part) if isinstance(part, Text) else part, soft_wrap=is_text
            )


def print_hands(out: Console, step: Step) -> None:
    for seat in step.position.seats:
        out.print(
            Text.assemble(" " * 6, clean(seat.player), ": ", cards.hand(seat)), soft_wrap=True
        )


def aftermath(step: Step, mark: Mark | None = None) -> Iterator[RenderableType]:
    """What follows a step's own line: findings, outcomes, scores and comments."""
    for finding in step.findings:
        for line in captions.finding_lines(finding):
            yield Text(clean(line), _FINDING_STYLES[finding.severity])
    if mark and mark.text:
        yield Text(clean(mark.text), "magenta")
    for comment in step.comments:
        yield Text(f"# {clean(comment)}", "italic cyan")
    for note in step.notes:
        yield Text(clean(note))
    if step.position.haggis:
        yield Text.assemble("Haggis: ", cards.cards(step.position.haggis))
    if step.scores:
        headings = ["", *captions.SCORE_HEADINGS]
        yield table(Cells(headings, [False] + [True] * 8, captions.score_rows(step)))
    for line in step.ending:
        yield Text(clean(line), "bold")
