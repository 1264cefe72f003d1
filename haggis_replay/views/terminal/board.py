"""Cards, hands, the trick, the move list and the coach's graph, as coloured terminal text."""

from collections.abc import Iterable, Sequence

from rich.text import Text

from haggis_replay.play.position import Action, Position, Seat
from haggis_replay.replays.steps import Step
from haggis_replay.views import annotations, captions, navigation
from haggis_replay.views.text import shorten

GRADE_STYLES = {"blunder": "bold #f2555a", "mistake": "bold #f08c2e", "inaccuracy": "#c9a800"}
_NEWLINE = Text("\n")
_BLOCKS = " ▁▂▃▄▅▆▇█"
_SUIT_STYLES = {"b": "#4d9fff", "y": "#c9a800", "g": "#2fb56b", "r": "#f2555a", "o": "#f08c2e"}
_STYLES = _SUIT_STYLES | dict.fromkeys("JQK", "bold #c678dd") | {"#": "dim"}
_BACK = "##"


def cards(names: Iterable[str]) -> Text:
    """Cards in their suits' colours. The suit's letter is there too, for plain terminals."""
    return Text(" ").join(Text(name, _STYLES.get(name[-1], "")) for name in names)


def hand(seat: Seat) -> Text:
    return cards([*seat.cards, *[_BACK] * seat.hidden, *seat.wilds])


def action(played: Action) -> Text:
    if not played.cards:
        return Text("pass", "dim")
    return Text.assemble(cards(played.cards), (f" ({played.reading})", "dim"))


def hands(position: Position, width: int) -> Text:
    """Each player's name, score and cards."""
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
        lines.append(Text.assemble("  ", hand(seat)))
    if position.pov:
        lines.append(Text.assemble(("Not yet seen: ", "dim"), cards(position.unseen)))
    return _NEWLINE.join(lines)


def trick_title(position: Position) -> str:
    return "Last trick" if position.last_trick else "Trick"


def trick(position: Position, height: int, width: int) -> Text:
    """The latest plays that fit, and always the one to beat."""
    actions, to_beat = position.trick or position.last_trick, captions.to_beat(position)
    longest = min(max(len(seat.player) for seat in position.seats), max(12, width - 42))
    lines = {
        number: Text.assemble(
            f"{shorten(each.player, longest):<{longest}}  ",
            action(each),
            (" ← to beat" if number == to_beat else "", "bold"),
        )
        for number, each in enumerate(actions)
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
        what = cards(step.cards) if step.cards else Text(captions.short_move(step))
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
    return _NEWLINE.join(map(action, plays)) or Text(captions.NO_PLAY)


def graph(
    steps: Sequence[Step], known: int, here: int, player: str, height: int, width: int
) -> Text:
    """One player's chance of winning over the first `known` steps, with errors marked below."""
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
        if worst := max(errors, key=lambda error: error.gravity, default=None):
            lines[-1].append("▲", GRADE_STYLES[worst.grade])
        else:
            lines[-1].append(" ")
    return Text("\n").join(lines)


def places_of(column: int, width: int, steps: int) -> range:
    """The indexes in the timeline that one column of the graph covers."""
    first = column * steps // width
    return range(first, max(first + 1, (column + 1) * steps // width))
