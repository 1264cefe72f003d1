"""What all plots share: the style, the fitting of text, and saving as an image."""

import io
import re
import warnings
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import get_font_names
from matplotlib.text import Text
from rich.cells import cell_len, chop_cells

from haggis_replay.errors import Note, brief
from haggis_replay.logs.outputs import replacing
from haggis_replay.views.text import clean

COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#777777")
"""Okabe and Ito's colours, which colour-blind readers can tell apart, with grey for black."""
MARKERS = "osD^vPX"
SOFT = "#555555"
BAND, GRID = (0.5, 0.5, 0.5, 0.09), (0.5, 0.5, 0.5, 0.22)
"""Translucent greys, which suit both light and dark pages."""
WIDTH, PHONE_WIDTH = 8.0, 3.5
SMALL, NORMAL = 7.5, 8.5
_CHARACTERS_PER_INCH = 13
_FALLBACK_FONTS = (
    *("Noto Sans CJK JP", "WenQuanYi Zen Hei", "WenQuanYi Micro Hei", "Droid Sans Fallback"),
    *("Noto Sans Devanagari", "Noto Sans Thai", "Noto Emoji", "FreeSerif", "Unifont"),
    *("Microsoft YaHei", "Malgun Gothic", "Nirmala UI", "Leelawadee UI", "Segoe UI Symbol"),
    *("PingFang SC", "Hiragino Sans", "Arial Unicode MS", "STIXGeneral"),
)
"""Fonts of Linux, Windows and macOS that matplotlib tries for characters that its own lacks."""
_MISSING_GLYPH = r"Glyph (\d+) .*missing from"


class NotebookFigure(Figure):
    """A figure that displays in a notebook without pyplot."""

    def _repr_png_(self) -> bytes:
        return image_bytes(self, "png", dpi=90)


def new_axes(width: float = WIDTH) -> Axes:
    """The axes of a new figure of this width, in inches."""
    return NotebookFigure(figsize=(width, 2), layout="constrained").add_subplot()


def axes(given: Axes | None, height: float) -> Axes:
    """The given axes or new ones, in our style. A caller's own figure keeps its height."""
    ax = given or new_axes()
    if isinstance(ax.figure, NotebookFigure):
        ax.figure.set_figheight(height)
    ax.spines[["top", "right"]].set_visible(False)
    ax.tick_params(labelsize=NORMAL)
    ax.set_axisbelow(True)
    return ax


def width_in_characters(ax: Axes | None) -> int:
    """About how many characters fit across the plot, labels included."""
    figure, cell = ax and ax.get_figure(root=True), ax and ax.get_subplotspec()
    inches = figure.get_figwidth() if figure else WIDTH
    share = len(cell.colspan) / cell.get_gridspec().ncols if cell else 1
    return int(inches * share * _CHARACTERS_PER_INCH)


def is_narrow(ax: Axes | None) -> bool:
    """Whether the plot is about as narrow as a phone's screen."""
    return width_in_characters(ax) < 5 * _CHARACTERS_PER_INCH


def blank(given: Axes | None, message: str) -> Axes:
    """Axes that hold only a message."""
    ax = axes(given, 1.2)
    text = _wrap(message, width_in_characters(ax) * 3 // 4)
    ax.text(0, 0.5, text, va="center", color=SOFT, transform=ax.transAxes)
    ax.set_axis_off()
    return ax


def legend(ax: Axes, handles: Sequence[Artist], labels: Sequence[str], title: str = "") -> None:
    """Add a legend: beside a wide plot, or above a narrow one."""
    style: dict[str, Any] = {"title": title or None, "frameon": False, "alignment": "left"}
    style |= {"fontsize": NORMAL, "title_fontsize": NORMAL, "handletextpad": 0.4}
    if not (is_narrow(ax) and isinstance(figure := ax.figure, NotebookFigure)):
        ax.legend(handles, labels, loc="upper left", bbox_to_anchor=(1.01, 1), **style)
        return
    widest = max(cell_len(line) for label in labels for line in label.split("\n"))
    columns = max(1, min(len(labels), width_in_characters(ax) // (widest + 5)))
    figure.legend(
        handles, labels, loc="outside upper left", ncols=columns, columnspacing=1, **style
    )
    lines = sum(label.count("\n") + 1 for label in labels) / columns + bool(title)
    figure.set_figheight(figure.get_figheight() + 0.19 * lines)


def finish(ax: Axes, heading: str, note: str = "", footnote: str = "") -> Figure:
    """The plot's figure, after adding the title and wrapping its text to its width."""
    across = width_in_characters(ax) * 2 // 3
    lines = [_wrap(line, across) for line in (heading, note) if line]
    ax.set_title("\n".join(lines), loc="left", fontsize=NORMAL if is_narrow(ax) else 11)
    for label, room in ((ax.xaxis.label, across), (ax.yaxis.label, 30)):
        clauses = re.split("(?<=,) ", label.get_text())
        if len(label.get_text()) > room:
            label.set_text("\n".join(_wrap(clause, room) for clause in clauses))
        label.set_fontsize(NORMAL)
    figure = ax.get_figure(root=True)
    assert figure
    if footnote:
        wrapped, corner = _wrap(footnote, across * 4 // 3), ("axes fraction", ax.xaxis.label)
        style: dict[str, Any] = {"va": "top", "fontsize": SMALL, "color": SOFT}
        ax.annotate(wrapped, (0, 0), (0, -6), corner, "offset points", **style)
        if isinstance(figure, NotebookFigure):
            figure.set_figheight(figure.get_figheight() + 0.15 * (wrapped.count("\n") + 1))
    fallbacks = [font for font in _FALLBACK_FONTS if font in get_font_names()]
    for text in (figure if isinstance(figure, NotebookFigure) else ax).findobj(Text):
        text.set_parse_math(False)
        if not text.get_text().isascii():
            text.set_fontfamily([*text.get_fontfamily(), *fallbacks])
    return figure


def image_bytes(figure: Figure, image_format: str, dpi: int = 150, salt: str = "haggis") -> bytes:
    """The figure as an image file, the same bytes each time. `salt` seeds the ids in an SVG."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", _MISSING_GLYPH)
        return _render(figure, image_format, dpi, salt)


def save(figure: Figure, path: str | PathLike[str]) -> None:
    """Write the figure in the format that the path's suffix names. Warns of missing glyphs."""
    image_format = Path(path).suffix.lower()[1:]
    with warnings.catch_warnings(record=True, action="always") as caught:
        image = _render(figure, image_format)
    codes = re.findall(_MISSING_GLYPH, "\n".join(str(warning.message) for warning in caught))
    if codes and image_format != "svg":
        boxes = brief("".join(sorted({chr(int(code)) for code in codes})))
        advice = (
            "save as SVG, or install a font that has them (such as Noto Sans CJK) and delete "
            f"matplotlib's list of fonts in {matplotlib.get_cachedir()}"
        )
        warnings.warn(f"{path} shows boxes for {boxes}: {advice}", Note, stacklevel=2)
    with replacing(path) as file:
        file.write(image)


def _render(figure: Figure, image_format: str, dpi: int = 150, salt: str = "haggis") -> bytes:
    file = io.BytesIO()
    metadata = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}.get(image_format)
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": salt}):
        figure.savefig(file, format=image_format, dpi=dpi, metadata=metadata)
    return file.getvalue()


def fit_text(name: str, width: int, lines: int = 2) -> str:
    r"""The name in at most `lines` lines of `width` cells. A Chinese character takes two cells.

    A name that is too long keeps both ends, since names often differ at only one.

    >>> fit_text("Ann Lee", 8), fit_text("Ann Lee-Jones", 8), fit_text("Annabel Lee-Jones 2nd", 8)
    ('Ann Lee', 'Ann Lee-\nJones', 'Annabel…\nones 2nd')
    >>> fit_text("一二三四五六七八九十", 9, lines=1)
    '一二…九十'
    """
    name = clean(name)
    for folded in (_wrap(name, width).split("\n"), chop_cells(name, width)):
        if len(folded) <= lines:
            return "\n".join(folded)
    each, separator = (width, "\n") if lines > 1 else (width // 2, "")
    head, tail = chop_cells(name, each - len(separator))[0], chop_cells(name[::-1], each)[0][::-1]
    return f"{head}…{separator}{tail}"


def _wrap(text: str, width: int) -> str:
    """The text wrapped after spaces and hyphens, or inside a word that is wider than a line."""
    lines = [""]
    for word in text.replace("-", "-\0").replace(" ", " \0").split("\0"):
        if cell_len((lines[-1] + word).rstrip()) <= width:
            lines[-1] += word
        else:
            lines += chop_cells(word, width)
    return "\n".join(filter(None, map(str.strip, lines)))
