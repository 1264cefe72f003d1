"""The terminal viewer."""

from collections.abc import Callable, Mapping
from typing import ClassVar

from rich.console import Group, RenderableType
from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widget import Widget
from textual.widgets import Static

from haggis_replay.errors import HaggisError
from haggis_replay.replays.steps import Step
from haggis_replay.replays.timeline import Replay
from haggis_replay.views import captions, navigation
from haggis_replay.views.terminal import board
from haggis_replay.views.terminal.dialogs import GamePicker, Sheet
from haggis_replay.views.terminal.plain import aftermath
from haggis_replay.views.text import clean

_OWN_KEYS = [("j k", "scroll a long message"), ("g", "pick a game"), ("q", "quit")]
_FOOTER = "←→ move  ↑↓ trick  [] round  v view  l legal  j k scroll  ? help  q quit"


class Pane(Widget):
    """Drawn afresh for whatever room it has."""

    def __init__(self, draw: Callable[[int, int], Text], id: str) -> None:
        super().__init__(id=id)
        self._draw = draw

    def render(self) -> Text:
        return self._draw(self.size.height, self.size.width)


class Viewer(App[None]):
    here: int
    """The current place in the timeline."""

    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = ".dialog"
    CSS = """
    #title, #footer { height: 1; background: $panel; padding: 0 1; text-wrap: nowrap; }
    #top { height: 1fr; }
    #table { width: 2fr; min-width: 56; }
    #hands { height: auto; }
    #trick { height: 1fr; border-top: solid $panel-lighten-3; padding-left: 2; }
    #moves { width: 1fr; max-width: 48; border-left: solid $panel-lighten-3; }
    #message { height: auto; min-height: 4; max-height: 50%; border-top: solid $panel-lighten-3; }
    #trick, #message { border-title-color: $text; }
    ModalScreen { align: center middle; }
    .dialog { width: 76; height: auto; max-height: 90%; border: round $accent; padding: 0 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        ("right,space", "step(1)"),
        ("left", "step(-1)"),
        ("down", "jump('trick', 1)"),
        ("up", "jump('trick', -1)"),
        ("right_square_bracket,pagedown", "jump('round', 1)"),
        ("left_square_bracket,pageup", "jump('round', -1)"),
        ("home", "edge(0)"),
        ("end", "edge(-1)"),
        *((key, f"jump('{kind}', 1)") for key, kind in navigation.LETTERS.items()),
        *((key.upper(), f"jump('{kind}', -1)") for key, kind in navigation.LETTERS.items()),
        ("j", "scroll_message(1)"),
        ("k", "scroll_message(-1)"),
        ("v", "switch_view"),
        ("l", "legal_plays"),
        ("g", "pick_game"),
        ("question_mark", "help"),
        ("q,ctrl+c", "quit"),
    ]

    def __init__(
        self,
        replay: Replay,
        number: int = 1,
        pov: str | None = None,
        games: Callable[[], Mapping[int, str]] = dict,
        open_game: Callable[[int], Replay] | None = None,
        pick_first: bool = False,
    ) -> None:
        super().__init__()
        self._games, self._open_game, self._pick_first = games, open_game, pick_first
        self._load(replay, number)
        self.pov = pov and replay.timeline[0].position.seat(pov).player

    @property
    def step(self) -> Step:
        step = self.replay.timeline[self.here]
        return step.seen_by(self.pov) if self.pov else step

    def compose(self) -> ComposeResult:
        yield Static(id="title")
        with Horizontal(id="top"):
            with Vertical(id="table"):
                yield Static(id="hands")
                yield Pane(lambda *room: board.trick(self.step.position, *room), "trick")
            yield Pane(
                lambda *room: board.move_list(self.replay, self.here, self.pov, *room), "moves"
            )
        with VerticalScroll(id="message", can_focus=False):
            yield Static(id="aftermath")
        yield Static(id="footer")

    def on_mount(self) -> None:
        self._show()
        if self._pick_first:
            self.action_pick_game()

    def action_step(self, direction: int) -> None:
        self.here = max(0, min(self.here + direction, len(self.replay.timeline) - 1))
        self._show()

    def action_edge(self, index: int) -> None:
        self.here = index % len(self.replay.timeline)
        self._show()

    def action_jump(self, kind: str, direction: int) -> None:
        place = navigation.jump(self._stops[kind], self.here, direction)
        self.here = self.here if place is None else place
        self._show(f"No {'later' if direction > 0 else 'earlier'} {kind}." * (place is None))

    def action_scroll_message(self, lines: int) -> None:
        self.query_one("#message").scroll_relative(y=2 * lines, animate=False)

    def action_switch_view(self) -> None:
        views = [None, *self.replay.audit.players]
        self.pov = views[(views.index(self.pov) + 1) % len(views)]
        self._show()

    def action_legal_plays(self) -> None:
        position = self.step.position
        title = f"Legal plays for {position.turn}" if position.turn else "Legal plays"
        self.push_screen(Sheet(title, board.legal_plays(position)))

    def action_help(self) -> None:
        lines = [f"{keys:<10}{meaning}" for keys, meaning in navigation.KEYS + _OWN_KEYS]
        legend = ["", *navigation.LEGEND, "## is a hidden card."]
        self.push_screen(Sheet("Keys", Text("\n".join(lines + legend))))

    def action_pick_game(self) -> None:
        if len(labels := self._games()) > 1:
            self.push_screen(GamePicker(labels, self._number), self._picked)
        else:
            self._show("This is the only game.")

    def _picked(self, number: int | None) -> None:
        try:
            if number and self._open_game:
                self._load(self._open_game(number), number)
        except HaggisError as error:
            self.push_screen(Sheet("This game cannot be opened", Text(clean(error))))
        self.pov = self.pov if self.pov in self.replay.audit.players else None
        self._show()

    def _load(self, replay: Replay, number: int) -> None:
        self._number = number
        self.replay, self._stops = replay, navigation.stops(replay)
        self.here = replay.start

    def _show(self, notice: str = "") -> None:
        step, audit = self.step, self.replay.audit
        view = f"  seen by {self.pov}" if self.pov else ""
        where = f"Round {step.round}/{len(self._stops['round'])}  move {step.move}{view}"
        texts: dict[str, RenderableType] = {
            "#title": Text.assemble(
                (clean(where), "bold"), "  ", (clean(captions.heading(audit)), "dim")
            ),
            "#hands": board.hands(step.position, self.size.width * 2 // 3),
            "#aftermath": Group(*aftermath(step)),
            "#footer": Text(notice, "bold yellow") if notice else Text(_FOOTER),
        }
        for pane, text in texts.items():
            self.query_one(pane, Static).update(text)
        self.query_one("#trick").border_title = (
            "Last trick" if step.position.last_trick else "Trick"
        )
        self.query_one("#message").border_title = Text(clean(step.text), "bold")
        self.query_one("#message").scroll_home(animate=False)
        self.query(Pane).refresh()
