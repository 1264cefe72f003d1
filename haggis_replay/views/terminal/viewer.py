"""The interactive terminal viewer."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import ClassVar

from rich.console import Group, RenderableType
from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.events import Click
from textual.widget import Widget
from textual.widgets import Static

from haggis_replay.batch.workers import BackgroundIterator
from haggis_replay.errors import HaggisError
from haggis_replay.play.position import Position
from haggis_replay.replays.annotations import Annotation
from haggis_replay.replays.steps import Step, annotations_of
from haggis_replay.replays.timeline import Replay
from haggis_replay.views import annotations, captions, navigation
from haggis_replay.views.terminal import board
from haggis_replay.views.terminal.lines import LinesScreen
from haggis_replay.views.terminal.plain import annotation_lines, mistake_line, step_details
from haggis_replay.views.terminal.widgets import ListDialog, Pane, TextDialog, table_panes
from haggis_replay.views.text import clean, shorten

Stages = Callable[[], Iterator[Replay]]
"""Yields a replay with more and more of its annotations. It runs in another process."""
_OWN_KEYS = [
    ("c  o", "the list of mistakes; the coach's options at this move"),
    ("w", "why: step through how the round goes on after a mistake, and without it"),
    ("j k", "scroll a long message"),
    ("g", "pick a game"),
    ("q", "quit"),
]
_FOOTER = "←→ move  ↑↓ trick  [] round  v view  l legal  j k scroll  ? help  q quit"
_COACH_FOOTER = "←→ move  m mistake  w why  c list  o options  j k scroll  ? help  q quit"


class Viewer(App[None]):
    """Steps through a replay, while any annotations are computed in the background."""

    here: int
    """The current index in the timeline."""

    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = ".dialog"
    CSS = """
    #title, #footer { height: 1; background: $panel; padding: 0 1; text-wrap: nowrap; }
    #graph { height: 4; border-top: solid $panel-lighten-3; }
    #top { height: 1fr; }
    #table { width: 2fr; min-width: 56; }
    #hands { height: auto; }
    #trick { height: 1fr; border-top: solid $panel-lighten-3; padding-left: 2; }
    #moves { width: 1fr; max-width: 48; border-left: solid $panel-lighten-3; }
    #message { height: auto; min-height: 4; max-height: 50%; border-top: solid $panel-lighten-3; }
    #message.error { max-height: 40%; }  /* leaves room for the play to beat */
    #graph, #trick, #message { border-title-color: $text; }
    ModalScreen { align: center middle; }
    LinesScreen { background: $background; }
    LinesScreen #message { max-height: 55%; }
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
        ("c", "pick_mistake"),
        ("o", "options"),
        ("w", "lines"),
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
        advise: Callable[[int, Replay], Stages] | None = None,
    ) -> None:
        """`advise` takes a game's number and replay, and returns the work that annotates it."""
        super().__init__()
        self._games, self._open_game, self._pick_first = games, open_game, pick_first
        self._advise, self._number = advise, number
        self.feed: BackgroundIterator[Replay] | None = None
        self._picked_annotation: Annotation | None = None
        self._is_error_made = False
        self.here, self.pov = replay.start, pov and replay.player(pov)
        self._load(replay)

    @property
    def step(self) -> Step:
        return self._seen.timeline[self.here]

    @property
    def _visible(self) -> Sequence[Step]:
        """The steps that may be shown. With a point of view, later moves would reveal hands."""
        return self._seen.timeline[: self.here + 1] if self.pov else self._seen.timeline

    @property
    def _annotations(self) -> list[Annotation]:
        return sorted(annotations_of(self.step), key=lambda each: each != self._picked_annotation)

    @property
    def _is_before(self) -> bool:
        """Whether the table is drawn as it was before the move. An error takes two steps."""
        return bool(self.step.error) and not self._is_error_made

    @property
    def _position(self) -> Position:
        if self._is_before:
            return self._seen.at(self.step.round, self._annotations[0].before).position
        return self.step.position

    def compose(self) -> ComposeResult:
        yield Static(id="title")
        yield Pane(self._graph, "graph")
        yield table_panes(
            lambda *room: board.trick(self._position, *room),
            lambda *room: board.move_list(self._visible, self.here, *room),
        )
        with VerticalScroll(id="message", can_focus=False):
            yield Static(id="step_details")
        yield Static(id="footer")

    def on_mount(self) -> None:
        self._start_feed()
        self._show(captions.alert(self.replay.audit))
        self.set_interval(0.1, self._take_advice)
        if self._pick_first:
            self.action_pick_game()

    def on_unmount(self) -> None:
        if self.feed:
            self.feed.close()

    def on_click(self, event: Click) -> None:
        graph = self._pane("graph")
        if event.widget is graph and (offset := event.get_content_offset(graph)):
            steps = self._seen.timeline
            places = board.places_of(offset.x, graph.size.width, len(steps))
            mistakes = annotations.mistakes(self._visible)
            own = (p for p, each in mistakes if p in places and each.player == self._graph_player)
            self._go(next(own, places[0]))

    def action_step(self, direction: int) -> None:
        if self.step.error and self._is_before == (direction > 0):
            self._go(self.here, self._picked_annotation, is_made=direction > 0)
        elif 0 <= self.here + direction < len(self.replay.timeline):
            self._go(self.here + direction, is_made=direction < 0)

    def action_edge(self, index: int) -> None:
        self._go(index % len(self.replay.timeline), is_made=True)

    def action_jump(self, kind: str, direction: int) -> None:
        if (place := navigation.jump(self._stops[kind], self.here, direction)) is None:
            self._show(f"No {'later' if direction > 0 else 'earlier'} {kind}.")
        else:
            self._go(place, is_made=kind != "costly move")

    def action_scroll_message(self, lines: int) -> None:
        self._pane("message").scroll_relative(y=2 * lines, animate=False)

    def action_switch_view(self) -> None:
        views = [None, *self.replay.audit.players]
        self.pov = views[(views.index(self.pov) + 1) % len(views)]
        self._load(self.replay)
        self._show()

    def action_legal_plays(self) -> None:
        position = self._position
        title = f"Legal plays for {position.turn}" if position.turn else "Legal plays"
        self.push_screen(TextDialog(title, board.legal_plays(position)))

    def action_help(self) -> None:
        lines = [f"{keys:<10}{meaning}" for keys, meaning in navigation.KEYS + _OWN_KEYS]
        legend = ["", *navigation.LEGEND, "## is a hidden card."]
        legend += annotations.LEGEND if self.replay.is_coached else []
        self.push_screen(TextDialog("Keys", Text("\n".join(lines + legend))))

    def action_options(self) -> None:
        lines = [line for x in self._annotations for line in annotation_lines(x, x.options)]
        if lines:
            basis = Text(annotations.basis(self._annotations[0]), "dim")
            self.push_screen(TextDialog("Options", Group(*lines, basis)))
        else:
            self._show("This move has not been graded.")

    def action_lines(self) -> None:
        if error := next((each for each in self._annotations if each.lines), None):
            self.push_screen(LinesScreen(error))
        else:
            self._show("The coach gives lines for a play or a pass that is an error.")

    def action_pick_mistake(self) -> None:
        mistakes = annotations.mistakes(self._visible)

        def picked(rank: int | None) -> None:
            if rank is not None:
                self._go(*mistakes[rank])

        if mistakes:
            labels = {n: mistake_line(x) for n, (_, x) in enumerate(mistakes)}
            preface = [annotations.SO_FAR if self.pov else annotations.basis(mistakes[0][1])]
            self.push_screen(ListDialog("Mistakes, worst first", labels, 0, preface), picked)
        else:
            graded = self.feed or self.replay.is_coached
            self._show("No mistakes so far." if graded else "That needs --coach or --review.")

    def action_pick_game(self) -> None:
        labels = {n: Text(clean(f"{n:>3}  {text}")) for n, text in self._games().items()}
        if len(labels) > 1:
            self.push_screen(ListDialog("Games", labels, self._number), self._picked)
        else:
            self._show("This is the only game.")

    def _picked(self, number: int | None) -> None:
        if not (number and self._open_game):
            return
        try:
            replay = self._open_game(number)
        except HaggisError as error:
            self.push_screen(TextDialog("This game cannot be opened", Text(clean(error))))
            return
        self.pov = self.pov if self.pov in replay.audit.players else None
        self._number, self.here = number, replay.start
        self._load(replay)
        self._start_feed()
        self._show(captions.alert(replay.audit))

    def _start_feed(self) -> None:
        if self.feed:
            self.feed.close()
        if self._advise:
            self.feed = BackgroundIterator(self._advise(self._number, self.replay))

    def _take_advice(self) -> None:
        if not (self.feed and self.feed.is_running):
            return
        if (replay := self.feed.latest()) is not None:
            self._load(replay)
        if self.feed.problem:
            self._show(f"The advice is incomplete: {self.feed.problem}")
        elif replay is not None or not self.feed.is_running:
            self._show(self._notice)

    def _load(self, replay: Replay) -> None:
        self.replay, self._seen = replay, replay.seen_by(self.pov) if self.pov else replay
        self._stops = navigation.stops(self._seen)
        players = annotations.graded_players(replay) or replay.audit.players
        self._graph_player = self.pov or players[0]

    def _go(self, place: int, annotation: Annotation | None = None, is_made: bool = False) -> None:
        self.here, self._picked_annotation, self._is_error_made = place, annotation, is_made
        self._show()
        self._pane("message").scroll_home(animate=False)

    def _pane(self, name: str) -> Widget:
        """A widget of the main screen, even while a dialog is on top of it."""
        return self.screen_stack[0].get_widget_by_id(name)

    def _graph(self, height: int, width: int) -> Text:
        steps, known = self._seen.timeline, len(self._visible)
        return board.graph(steps, known, self.here, self._graph_player, height, width)

    def _message(self) -> Iterator[RenderableType]:
        if self.here == 0:
            yield from (Text(clean(sentence)) for sentence in self._seen.story)
        if self.here == self.replay.start:
            yield from (Text(clean(omission), "dim") for omission in self._seen.omissions)
        for each in self._annotations:
            options = annotations.leading_options(each) if each.is_error else []
            yield from annotation_lines(each, options)
        yield from step_details(self.step)

    def _title(self) -> Text:
        view = f"  seen by {self.pov}" if self.pov else ""
        where = f"Round {self.step.round}/{len(self._stops['round'])}  move {self.step.move}{view}"
        return Text.assemble(
            (clean(where), "bold"),
            (f"  {annotations.BEFORE}" if self._is_before else "", "bold yellow"),
            ("  working…" if self.feed and self.feed.is_running else "", "bold yellow"),
            (f"  {clean(captions.heading(self.replay.audit))}", "dim"),
        )

    def _show(self, notice: str = "") -> None:
        self._notice, position = notice, self._position
        keys = _COACH_FOOTER if self.replay.is_coached else _FOOTER
        texts: dict[str, RenderableType] = {
            "title": self._title(),
            "hands": board.hands(position, self.size.width * 2 // 3),
            "step_details": Group(*self._message()),
            "footer": Text(clean(notice), "bold yellow") if notice else Text(keys),
        }
        for name, text in texts.items():
            self.screen_stack[0].get_widget_by_id(name, Static).update(text)
        chances = annotations.chances(self._seen.timeline[: self.here + 1], self._graph_player)
        now = chances[-1].words if chances else "not yet known"
        graph = self._pane("graph")
        graph.display = any(step.chances for step in self._seen.timeline)
        graph.border_title = Text(f"{shorten(self._graph_player, 24)}'s chance of winning: {now}")
        self._pane("trick").border_title = board.trick_title(position)
        self._pane("message").border_title = Text(clean(self.step.text), "bold")
        self._pane("message").set_class(bool(self.step.error), "error")
        self.screen_stack[0].query(Pane).refresh()
