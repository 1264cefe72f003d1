"""The panes of the terminal viewer, each drawn from one step."""

from rich.text import Text

from haggis_replay.play.position import Position
from haggis_replay.replays.timeline import Replay
from haggis_replay.views import captions, navigation
from haggis_replay.views.terminal import cards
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
    """The latest plays that fit."""
    actions = position.trick or position.last_trick
    if len(actions) > height:
        actions = tuple(a for a in actions[:-1] if a.cards) + actions[-1:]
    longest = min(max(len(seat.player) for seat in position.seats), max(12, width - 42))
    lines = [
        Text.assemble(f"{shorten(action.player, longest):<{longest}}  ", cards.action(action))
        for action in actions
    ]
    while len(lines) > 1 and sum(-(-line.cell_len // max(width, 1)) for line in lines) > height:
        del lines[0]
    return _NEWLINE.join(lines)


def move_list(replay: Replay, here: int, pov: str | None, height: int, width: int) -> Text:
    """The moves around the current one. Only these are drawn, however long the game."""
    first = max(0, min(here - height // 2, len(replay.timeline) - height))
    longest = min(max(map(len, replay.audit.players)), max(7, width - 20))
    lines = []
    for index, step in enumerate(replay.timeline[first : first + height], first):
        sign = navigation.sign(step.seen_by(pov) if pov and step.mark else step)
        what = cards.cards(step.cards) if step.cards else Text(captions.short_move(step))
        who = f"{step.move:>2} {shorten(step.player, longest):<{longest}} " if step.player else ""
        line = Text.assemble((f"{sign:<2}", "bold red"), who, what, style="" if who else "bold")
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
