"""The screen on which an error's two lines are stepped through."""

from typing import ClassVar

from rich.console import Group
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Static

from haggis_replay.replays.annotations import Annotation
from haggis_replay.replays.lines import line_result, line_steps
from haggis_replay.replays.steps import Step
from haggis_replay.views import annotations
from haggis_replay.views.terminal import board
from haggis_replay.views.terminal.plain import step_details
from haggis_replay.views.terminal.widgets import Pane, table_panes
from haggis_replay.views.text import clean

_FOOTER = "←→ move  ↑↓ the other line  Home End  j k scroll  Esc back to the game"


class LinesScreen(ModalScreen[None]):
    """Shows the sampled deal after the move that was played, or after the better one."""

    BINDINGS: ClassVar[list[BindingType]] = [
        ("right,space", "step(1)"),
        ("left", "step(-1)"),
        ("home", "step(-1000)"),
        ("end", "step(1000)"),
        ("up,down,tab", "switch_line"),
        ("j", "scroll_message(1)"),
        ("k", "scroll_message(-1)"),
        ("escape,w,enter", "dismiss"),
        ("q,ctrl+c", "app.quit"),
    ]

    def __init__(self, error: Annotation) -> None:
        super().__init__()
        assert error.lines
        self._titles = annotations.line_titles(error)
        self._caveat = annotations.line_caveat(error.lines.best)
        self._results = [line_result(line) for line in error.lines]
        self._lines = [line_steps(line) for line in error.lines]
        self._shown, self._here = 0, 1

    @property
    def _steps(self) -> list[Step]:
        return self._lines[self._shown]

    def compose(self) -> ComposeResult:
        yield Static(id="title")
        yield table_panes(
            lambda *room: board.trick(self._steps[self._here].position, *room),
            lambda *room: board.move_list(self._steps, self._here, *room),
        )
        with VerticalScroll(id="message", can_focus=False):
            yield Static(id="step_details")
        yield Static(Text(_FOOTER), id="footer")

    def on_mount(self) -> None:
        self._show()

    def action_step(self, moves: int) -> None:
        self._here = max(0, min(self._here + moves, len(self._steps) - 1))
        self._show()

    def action_switch_line(self) -> None:
        self._shown, self._here = 1 - self._shown, min(self._here, 1)
        self._show()

    def action_scroll_message(self, lines: int) -> None:
        self.query_one("#message").scroll_relative(y=2 * lines, animate=False)

    def _show(self) -> None:
        step = self._steps[self._here]
        outcomes = (
            Text(clean(f"{title}: {result}"), "bold" if index == self._shown else "dim")
            for index, (title, result) in enumerate(zip(self._titles, self._results, strict=True))
        )
        self.query_one("#title", Static).update(
            Text.assemble(("Sampled deal  ", "bold yellow"), (self._titles[self._shown], "bold"))
        )
        self.query_one("#hands", Static).update(
            board.hands(step.position, self.size.width * 2 // 3)
        )
        self.query_one("#step_details", Static).update(
            Group(*step_details(step), *outcomes, Text(self._caveat, "dim"))
        )
        self.query_one("#trick").border_title = board.trick_title(step.position)
        self.query_one("#message").border_title = Text(clean(step.text), "bold")
        self.query(Pane).refresh()
