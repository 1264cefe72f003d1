"""What opens over the terminal viewer."""

from collections.abc import Mapping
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

    BINDINGS: ClassVar[list[BindingType]] = [("escape,q,l,question_mark,enter", "dismiss")]

    def __init__(self, title: str, body: RenderableType) -> None:
        super().__init__()
        self._heading, self._body = title, body

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog") as box:
            box.border_title, box.border_subtitle = Text(clean(self._heading)), "Esc closes"
            yield Static(self._body)


class GamePicker(ModalScreen[int]):
    BINDINGS: ClassVar[list[BindingType]] = [("escape,g", "dismiss"), ("q", "app.quit")]

    def __init__(self, labels: Mapping[int, str], current: int) -> None:
        super().__init__()
        self._labels, self._current = labels, current

    def compose(self) -> ComposeResult:
        options = [
            Option(Text(clean(f"{n:>3}  {text}")), str(n)) for n, text in self._labels.items()
        ]
        games = OptionList(*options, classes="dialog")
        games.border_title, games.border_subtitle = "Games", "Enter opens, Esc closes"
        games.highlighted = list(self._labels).index(self._current)
        yield games

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(int(event.option.id or 0))
