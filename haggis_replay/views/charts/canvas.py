"""One style for every plot, and the way to save one."""

import io
import warnings
from collections.abc import Sequence
from pathlib import Path

import matplotlib
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from haggis_replay.logs.outputs import replacing

COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#666666")
"""Okabe and Ito's colours, which colour-blind readers can tell apart, with grey for black."""
MARKERS = "osD^vPX"
SOFT = "#555555"
WIDTH = 8.0


class NotebookFigure(Figure):
    """Displays in a notebook even though pyplot does not know of it."""

    def _repr_png_(self) -> bytes:
        return image_bytes(self, "png", dpi=90)


def axes(given: Axes | None, height: float) -> Axes:
    ax = given or NotebookFigure(figsize=(WIDTH, height), layout="constrained").add_subplot()
    ax.spines[["top", "right"]].set_visible(False)
    ax.set_axisbelow(True)
    return ax


def legend(ax: Axes, handles: Sequence[Artist], labels: Sequence[str], title: str = "") -> None:
    key = ax.legend(
        handles,
        labels,
        title=title,
        loc="upper left",
        bbox_to_anchor=(1.01, 1),
        frameon=False,
        fontsize=9,
        title_fontsize=9,
        alignment="left",
    )
    for text in (*key.get_texts(), key.get_title()):
        text.set_parse_math(False)


def image_bytes(figure: Figure, image_format: str, dpi: int = 150) -> bytes:
    """The same figure gives the same bytes. In SVG, text stays text."""
    file = io.BytesIO()
    metadata = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}.get(image_format)
    svg_settings = matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "haggis"})
    with svg_settings, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        figure.savefig(file, format=image_format, dpi=dpi, metadata=metadata)
    return file.getvalue()


def save(figure: Figure, path: str) -> None:
    image = image_bytes(figure, Path(path).suffix.lower()[1:])
    with replacing(path) as file:
        file.write(image)
