"""Cards as coloured text. The suit's letter is always there too."""

from collections.abc import Iterable

from rich.text import Text

from haggis_replay.play.position import Action, Seat

_SUIT_STYLES = {"b": "#4d9fff", "y": "#c9a800", "g": "#2fb56b", "r": "#f2555a", "o": "#f08c2e"}
_STYLES = _SUIT_STYLES | dict.fromkeys("JQK", "bold #c678dd") | {"#": "dim"}
_BACK = "##"


def cards(names: Iterable[str]) -> Text:
    return Text(" ").join(Text(name, _STYLES.get(name[-1], "")) for name in names)


def hand(seat: Seat) -> Text:
    return cards([*seat.cards, *[_BACK] * seat.hidden, *seat.wilds])


def action(played: Action) -> Text:
    if not played.cards:
        return Text("pass", "dim")
    return Text.assemble(cards(played.cards), (f" ({played.reading})", "dim"))
