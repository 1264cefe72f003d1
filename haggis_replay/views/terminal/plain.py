"""A replay as lines of text, for `--plain` and for the viewer's message pane."""

from collections.abc import Iterator, Sequence

from rich.console import Console, RenderableType
from rich.text import Text

from haggis_replay.replays.annotations import Annotation, Choice, Line
from haggis_replay.replays.lines import line_result, line_steps, line_tricks, without_suits
from haggis_replay.replays.steps import Step, annotations_of
from haggis_replay.replays.timeline import Replay
from haggis_replay.views import annotations, captions
from haggis_replay.views.terminal import board
from haggis_replay.views.terminal.console import SEVERITY_STYLES, Grid, say
from haggis_replay.views.text import clean, shorten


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
            _print_hands(out, step)
        for each in annotations_of(step):
            if each.grade in annotations.SIGNS:
                _print_annotation(out, each, replay.at(each.round, each.before))
        for part in step_details(step):
            if isinstance(part, Text):
                _print_indented(out, part)
            else:
                out.print(part)
    _print_mistakes(out, [s for s in replay.timeline if only_round in (None, s.round)])


def _print_annotation(out: Console, annotation: Annotation, before: Step) -> None:
    hand = board.hand(before.position.seat(annotation.player))
    _print_indented(out, f"Hand {annotations.BEFORE}: ", hand)
    for text in annotation_lines(annotation, annotations.leading_options(annotation)):
        _print_indented(out, text)
    if annotation.lines:
        _print_indented(out, sampled_hands(annotation.lines.best))
        for title, line in zip(annotations.line_titles(annotation), annotation.lines, strict=True):
            _print_indented(out, Text(f"{title}:", "bold"))
            for words in (*line_tricks(line), line_result(line)):
                _print_indented(out, "  ", clean(words))


def sampled_hands(line: Line) -> Text:
    """A sentence that gives the opponents' cards at the start of a line, and calls them sampled."""
    held = []
    for seat in line_steps(line)[0].position.seats:
        if seat.player != line.player and seat.cards_left:
            cards = " ".join(seat.cards + seat.wilds)
            cards = cards if line.has_suits else without_suits(cards)
            held.append(Text.assemble(f"{clean(seat.player)} holds ", board.cards(cards.split())))
    suits = "" if line.has_suits else f" {annotations.SAMPLED_SUITS}"
    hands = Text(" and ").join(held)
    return Text.assemble("In a sampled deal, not the real one, ", hands, f".{suits}")


def _print_mistakes(out: Console, steps: list[Step]) -> None:
    if mistakes := [annotation for _, annotation in annotations.mistakes(steps)]:
        out.print()
        say(out, "Mistakes, worst first", "bold")
        for annotation in mistakes:
            _print_indented(out, mistake_line(annotation))
        legend = [] if mistakes[0].solution else annotations.LEGEND
        for note in (annotations.basis(mistakes[0]), *legend):
            say(out, note, "dim")


def _print_hands(out: Console, step: Step) -> None:
    for seat in step.position.seats:
        _print_indented(out, clean(seat.player), ": ", board.hand(seat))
    if step.position.pov:
        _print_indented(out, "Not yet seen: ", board.cards(step.position.unseen))


def _print_indented(out: Console, *parts: str | Text) -> None:
    out.print(Text.assemble(" " * 6, *parts), soft_wrap=True)


def step_details(step: Step) -> Iterator[RenderableType]:
    """The lines under a step's own: findings, comments, outcomes and scores."""
    for finding in step.findings:
        for line in captions.finding_lines(finding):
            yield Text(clean(line), SEVERITY_STYLES[finding.severity])
    for comment in step.comments:
        yield Text(f"# {clean(comment)}", "italic cyan")
    for note in step.notes:
        yield Text(clean(note))
    if step.position.haggis:
        yield Text.assemble("Haggis: ", board.cards(step.position.haggis))
    if step.scores:
        yield Grid(captions.score_table(step))
    for line in step.ending:
        yield Text(clean(line), "bold")


def annotation_lines(annotation: Annotation, options: Sequence[Choice]) -> Iterator[Text]:
    """An annotation's grade and reasons, with a table of the given options."""
    neutral = annotation.grade in annotations.SIGNS
    style = board.GRADE_STYLES.get(annotation.grade, "bold" if neutral else "green")
    title = f"{annotations.title(annotation)}: "
    yield Text.assemble((title, style), clean(annotations.summary(annotation)))
    yield from (Text(clean(reason)) for reason in annotations.reasons(annotation))
    if options:
        option, *headings = annotations.headings(annotation.by_chance)
        yield Text(_columns(headings) + option, "dim")
    for each in options:
        tags = ", ".join(annotations.tags(annotation, each))
        tag = (f"  ({tags})" if tags else "", style if each == annotation.played else "green")
        name = board.cards(each.cards) + clean(each.name).removeprefix(" ".join(each.cards))
        yield Text.assemble(_columns(annotations.figures(each, annotation.by_chance)), name, tag)


def _columns(cells: Sequence[str]) -> str:
    *numbers, basis = cells
    return "".join(f"{number:>9}  " for number in numbers) + f"{basis:<12}"


def mistake_line(error: Annotation) -> Text:
    """One line of the list of mistakes."""
    size = f"{annotations.SIGNS[error.grade]:<2} {annotations.short_loss(error):>5}"
    what = annotations.theme_words(error.theme) or error.played.name
    where = f"{shorten(error.player, 16)}, round {error.round}, move {error.move}"
    return Text.assemble((size, board.GRADE_STYLES[error.grade]), f"  {where}: {what}")
