"""The parts from which the terminal viewer's screens are built: panes and dialogs."""

from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar, TypeAlias

from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from haggis_replay.views.text import clean

Draw: TypeAlias = Callable[[int, int], Text]
"""Draws something for a height and a width."""


def table_panes(trick: Draw, moves: Draw) -> Widget:
    """The hands above the trick, with the list of moves beside them."""
    table = Vertical(Static(id="hands"), Pane(trick, "trick"), id="table")
    return Horizontal(table, Pane(moves, "moves"), id="top")


class Pane(Widget):
    """A widget that is drawn again for whatever height and width it has."""

    def __init__(self, draw: Draw, id: str) -> None:
        super().__init__(id=id)
        self._draw = draw

    def render(self) -> Text:
        return self._draw(self.size.height, self.size.width)


class TextDialog(ModalScreen[None]):
    """Text to read and scroll."""

    BINDINGS: ClassVar[list[BindingType]] = [("escape,q,l,o,question_mark,enter", "dismiss")]

    def __init__(self, title: str, body: RenderableType) -> None:
        super().__init__()
        self._heading, self._body = title, body

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog") as box:
            box.border_title, box.border_subtitle = Text(clean(self._heading)), "Esc closes"
            yield Static(self._body)


class ListDialog(ModalScreen[int]):
    """A list to choose from. It gives the chosen label's number."""

    BINDINGS: ClassVar[list[BindingType]] = [("escape,g,c", "dismiss"), ("q", "app.quit")]

    def __init__(
        self, title: str, labels: Mapping[int, Text], current: int, preface: Sequence[str] = ()
    ) -> None:
        super().__init__()
        self._heading, self._labels, self._current = title, labels, current
        self._preface = preface

    def compose(self) -> ComposeResult:
        preface = [Option(Text(clean(line)), disabled=True) for line in self._preface]
        options = [Option(label, str(number)) for number, label in self._labels.items()]
        box = OptionList(*preface, *options, classes="dialog")
        box.border_title, box.border_subtitle = self._heading, "Enter opens, Esc closes"
        box.highlighted = box.get_option_index(str(self._current))
        yield box

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(int(event.option.id or 0))
