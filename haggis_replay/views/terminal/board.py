"""The panes of the terminal viewer, each drawn from one step."""

from collections.abc import Sequence

from rich.text import Text

from haggis_replay.play.position import Position
from haggis_replay.replays.steps import Step
from haggis_replay.views import captions, navigation
from haggis_replay.views.terminal import cards
from haggis_replay.views.terminal.viewer_coach import GRADE_STYLES
from haggis_replay.views.text import shorten

_NEWLINE = Text("\n")


def hands(position: Position, width: int) -> Text:
    lines = []
    for seat in position.seats:
        in_turn = seat.player == position.turn
        name = shorten(seat.player, max(12, width - 42))
        facts = captions.seat_facts(seat)
        lines.append(
            Text.assemble(
                "> " if in_turn else "  ",
                (name, "bold reverse" if in_turn else "bold"),
                "  ",
                (facts, "dim"),
            )
        )
        lines.append(Text.assemble("  ", cards.hand(seat)))
    if position.pov:
        lines.append(Text.assemble(("Not yet seen: ", "dim"), cards.cards(position.unseen)))
    return _NEWLINE.join(lines)


def trick(position: Position, height: int, width: int) -> Text:
    """The latest plays that fit, and always the one to beat."""
    actions, to_beat = position.trick or position.last_trick, captions.to_beat(position)
    longest = min(max(len(seat.player) for seat in position.seats), max(12, width - 42))
    lines = {
        number: Text.assemble(
            f"{shorten(action.player, longest):<{longest}}  ",
            cards.action(action),
            (" ← to beat" if number == to_beat else "", "bold"),
        )
        for number, action in enumerate(actions)
    }
    # Passes are dropped first, and then the oldest plays.
    for number in sorted(lines, key=lambda n: (bool(actions[n].cards), n))[:-1]:
        if sum(-(-line.cell_len // max(width, 1)) for line in lines.values()) > height:
            del lines[number]
    return _NEWLINE.join(lines.values())


def move_list(steps: Sequence[Step], here: int, height: int, width: int) -> Text:
    """The moves around the current one. Only these are drawn, however long the game."""
    first = max(0, min(here - height // 2, len(steps) - height))
    longest = min(max(len(seat.player) for seat in steps[0].position.seats), max(7, width - 20))
    lines = []
    for index, step in enumerate(steps[first : first + height], first):
        sign = f"{navigation.sign(step):<2}"
        style = GRADE_STYLES[step.error.grade] if step.error else "bold red"
        what = cards.cards(step.cards) if step.cards else Text(captions.short_move(step))
        who = f"{step.move:>2} {shorten(step.player, longest):<{longest}} " if step.player else ""
        line = Text.assemble((sign, style), who, what, style="" if who else "bold")
        line.truncate(width, overflow="ellipsis", pad=True)
        if index == here:
            line = Text(line.plain, "reverse")
        lines.append(line)
    return _NEWLINE.join(lines)


def legal_plays(position: Position) -> Text:
    plays = position.legal_plays()
    if plays is None:
        return Text(captions.HAND_HIDDEN)
    return _NEWLINE.join(map(cards.action, plays)) or Text(captions.NO_PLAY)
