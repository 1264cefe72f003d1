"""What opens over the terminal viewer."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from haggis_replay.views.text import clean


class Sheet(ModalScreen[None]):
    """Text to read and scroll."""

    BINDINGS: ClassVar[list[BindingType]] = [("escape,q,l,o,question_mark,enter", "dismiss")]

    def __init__(self, title: str, body: RenderableType) -> None:
        super().__init__()
        self._heading, self._body = title, body

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog") as box:
            box.border_title, box.border_subtitle = Text(clean(self._heading)), "Esc closes"
            yield Static(self._body)


class Picker(ModalScreen[int]):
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
