"""Pictures of one game: its running score, and a position."""

from collections.abc import Mapping, Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch
from matplotlib.ticker import MaxNLocator

from haggis_replay.play.position import Position
from haggis_replay.views import captions
from haggis_replay.views.cells import label
from haggis_replay.views.charts import canvas
from haggis_replay.views.charts.canvas import COLOURS, GRID, MARKERS, SMALL, SOFT, fit_text
from haggis_replay.views.text import shorten

_SUIT_COLOURS = {"b": "#0a5fb4", "y": "#8c7400", "g": "#0b7a47", "r": "#c2182b", "o": "#c85a00"}
_COLOURS = _SUIT_COLOURS | dict.fromkeys("JQK", "#6a3ab2")
_NO_SUIT, _BACK = "#2b3036", "#60769a"
_CARDS_ACROSS, _ROW_HEIGHT, _CARD_INCHES = 17, 2.1, 0.46


def running_totals(
    totals: Mapping[str, Sequence[int | None]], target: int | None, given: Axes | None = None
) -> Figure:
    """A line of each player's totals, which start with the total before the first round."""
    ax, handles, labels = canvas.axes(given, 2.6), [], []
    for seat, (player, scores) in enumerate(totals.items()):
        ys = [float("nan") if total is None else total for total in scores]
        handles += ax.plot(ys, color=COLOURS[seat], marker=MARKERS[seat], markersize=4)
        labels.append(f"{fit_text(player, 24, lines=3)}: {label(scores[-1])}")
    if target:
        ax.axhline(target, color=SOFT, linewidth=0.9, linestyle="--")
        ax.text(0, target, f"target {target}", va="bottom", fontsize=SMALL, color=SOFT)
    ax.margins(y=0.08)
    ax.xaxis.set_major_locator(MaxNLocator(12, integer=True, min_n_ticks=1))
    ax.yaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    ax.grid(axis="y", color=GRID)
    ax.set(xlabel="after round", ylabel="total")
    canvas.legend(ax, handles, labels)
    return canvas.finish(ax, "")


def draw_position(position: Position) -> Figure:
    """The position as a picture, for where the interactive viewer cannot run."""
    rows = [
        (
            f"{shorten(seat.player, 30)}{' (to move)' if seat.player == position.turn else ''}   "
            + captions.seat_facts(seat),
            [*seat.cards, *[""] * seat.hidden, *seat.wilds],
        )
        for seat in position.seats
    ]
    if plays := [action for action in position.trick or position.last_trick if action.cards]:
        state = "To beat" if position.trick else "Won the last trick"
        rows.append(
            (f"{state}: {shorten(plays[-1].player, 30)}, {plays[-1].reading}", [*plays[-1].cards])
        )
    if position.haggis:
        rows.append(("Haggis", [*position.haggis]))

    height = 0.9 + _ROW_HEIGHT * len(rows)
    figure = Figure(figsize=((_CARDS_ACROSS + 0.4) * _CARD_INCHES, height * _CARD_INCHES))
    ax = figure.add_axes((0, 0, 1, 1), xlim=(-0.2, _CARDS_ACROSS + 0.2), ylim=(height, 0))
    ax.set_axis_off()
    view = f", seen by {shorten(position.pov, 30)}" if position.pov else ""
    ax.text(
        0,
        0.5,
        f"Round {position.round}, move {position.move}{view}",
        weight="bold",
        parse_math=False,
    )
    for index, (caption, cards) in enumerate(rows):
        top = 1.2 + _ROW_HEIGHT * index
        ax.text(0, top, caption, color=SOFT, parse_math=False)
        _draw_cards(ax, cards, top + 0.3)
    return figure


def _draw_cards(ax: Axes, cards: Sequence[str], top: float) -> None:
    for x, name in enumerate(cards):
        colour = _COLOURS.get(name[-1], _NO_SUIT) if name else _BACK
        face = "#fffefa" if name else _BACK
        ax.add_patch(
            FancyBboxPatch((x + 0.1, top), 0.72, 1.05, "round,pad=0.08", fc=face, ec=colour)
        )
        ax.text(x + 0.46, top + 0.55, name, color=colour, weight="bold", ha="center", va="center")
