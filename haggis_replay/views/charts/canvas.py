"""One style for every plot, and the way to save one."""

import io
import re
import warnings
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, findSystemFonts, fontManager
from matplotlib.ft2font import FT2Font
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
"""See-through greys, which suit a light page and a dark one."""
WIDTH, PHONE_WIDTH = 8.0, 3.5
SMALL, NORMAL = 7.5, 8.5
_LETTERS_AN_INCH = 13


class NotebookFigure(Figure):
    """Displays in a notebook even though pyplot does not know of it."""

    def _repr_png_(self) -> bytes:
        return image_bytes(self, "png", dpi=90)


def new_axes(width: float = WIDTH) -> Axes:
    return NotebookFigure(figsize=(width, 2), layout="constrained").add_subplot()


def axes(given: Axes | None, height: float) -> Axes:
    """Axes in our style. A figure of the caller's own keeps its height."""
    ax = given or new_axes()
    if isinstance(ax.figure, NotebookFigure):
        ax.figure.set_figheight(height)
    ax.spines[["top", "right"]].set_visible(False)
    ax.tick_params(labelsize=NORMAL)
    ax.set_axisbelow(True)
    return ax


def letters_across(ax: Axes | None) -> int:
    """About how many letters fit across the plot, with its labels."""
    figure, cell = ax and ax.get_figure(root=True), ax and ax.get_subplotspec()
    inches = figure.get_figwidth() if figure else WIDTH
    share = len(cell.colspan) / cell.get_gridspec().ncols if cell else 1
    return int(inches * share * _LETTERS_AN_INCH)


def is_narrow(ax: Axes | None) -> bool:
    return letters_across(ax) < 5 * _LETTERS_AN_INCH


def blank(given: Axes | None, axis_label: str) -> Axes:
    ax = axes(given, 2)
    ax.text(0.5, 0.5, "Nothing to count in these games", ha="center", transform=ax.transAxes)
    ax.set(xticks=[], yticks=[], xlabel=axis_label)
    return ax


def legend(ax: Axes, handles: Sequence[Artist], labels: Sequence[str], title: str = "") -> None:
    """Beside a wide plot, and above a narrow one."""
    style: dict[str, Any] = {"title": title or None, "frameon": False, "alignment": "left"}
    style |= {"fontsize": NORMAL, "title_fontsize": NORMAL, "handletextpad": 0.4}
    if not (is_narrow(ax) and isinstance(figure := ax.figure, NotebookFigure)):
        ax.legend(handles, labels, loc="upper left", bbox_to_anchor=(1.01, 1), **style)
        return
    widest = max(cell_len(line) for label in labels for line in label.split("\n"))
    columns = max(1, min(len(labels), letters_across(ax) // (widest + 5)))
    figure.legend(
        handles, labels, loc="outside upper left", ncols=columns, columnspacing=1, **style
    )
    lines = sum(label.count("\n") + 1 for label in labels) / columns + bool(title)
    figure.set_figheight(figure.get_figheight() + 0.19 * lines)


def finish(ax: Axes, heading: str, note: str = "") -> Figure:
    """Give a plot its title, and fit its words to its width."""
    across = letters_across(ax) * 2 // 3
    lines = [wrapped(line, across) for line in (heading, note) if line]
    ax.set_title("\n".join(lines), loc="left", fontsize=NORMAL if is_narrow(ax) else 11)
    for label, room in ((ax.xaxis.label, across), (ax.yaxis.label, 30)):
        clauses = re.split("(?<=,) ", label.get_text())
        if len(label.get_text()) > room:
            label.set_text("\n".join(wrapped(clause, room) for clause in clauses))
        label.set_fontsize(NORMAL)
    figure = ax.get_figure(root=True)
    assert figure
    for text in (figure if isinstance(figure, NotebookFigure) else ax).findobj(Text):
        text.set_parse_math(False)
        if not text.get_text().isascii():
            text.set_fontfamily([*text.get_fontfamily(), *font_families(text.get_text())])
    return figure


def image_bytes(figure: Figure, image_format: str, dpi: int = 150, salt: str = "haggis") -> bytes:
    """The same figure gives the same bytes. In SVG, text stays text, and `salt` makes the ids."""
    file = io.BytesIO()
    metadata = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}.get(image_format)
    svg_settings = matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": salt})
    with svg_settings, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        figure.savefig(file, format=image_format, dpi=dpi, metadata=metadata)
    return file.getvalue()


def save(figure: Figure, path: str | PathLike[str]) -> None:
    image = image_bytes(figure, image_format := Path(path).suffix.lower()[1:])
    words = "".join(text.get_text() for text in figure.findobj(Text))
    if image_format != "svg" and (boxes := without_a_font(words)):
        advice = "install a font that has them, or save as SVG"
        warnings.warn(f"{path} shows boxes for {brief(boxes)}: {advice}", Note, stacklevel=2)
    with replacing(path) as file:
        file.write(image)


# FROM-DOCSTRING Fits names into a plot, in any script.


def fitted(name: str, width: int, lines: int = 2) -> str:
    r"""At most so many lines of that width, in which a Chinese character counts for two.

    A name that is too long keeps both ends, since names often differ at only one.

    >>> fitted("Ann Lee", 8), fitted("Ann Lee-Jones", 8), fitted("Annabel Lee-Jones 2nd", 8)
    ('Ann Lee', 'Ann Lee-\nJones', 'Annabel…\nones 2nd')
    >>> fitted("一二三四五六七八九十", 9, lines=1)
    '一二…九十'
    """
    name = clean(name)
    for folded in (wrapped(name, width).split("\n"), chop_cells(name, width)):
        if len(folded) <= lines:
            return "\n".join(folded)
    each, joint = (width, "\n") if lines > 1 else (width // 2, "")
    head, tail = chop_cells(name, each - len(joint))[0], chop_cells(name[::-1], each)[0][::-1]
    return f"{head}…{joint}{tail}"


def wrapped(text: str, width: int) -> str:
    """Breaks after a space or a hyphen, and inside a word only if it is wider than a line."""
    lines = [""]
    for word in text.replace("-", "-\0").replace(" ", " \0").split("\0"):
        if cell_len((lines[-1] + word).rstrip()) <= width:
            lines[-1] += word
        else:
            lines += chop_cells(word, width)
    return "\n".join(filter(None, map(str.strip, lines)))


def font_families(text: str) -> list[str]:
    """Installed fonts that have the characters which matplotlib's own lacks."""
    return sorted({family for code in _unusual(text) if (family := _family_with(code))})


def without_a_font(text: str) -> str:
    """The characters that no installed font has."""
    return "".join(chr(code) for code in sorted(_unusual(text)) if not _family_with(code))


def _unusual(text: str) -> set[int]:
    usual = _characters(findfont(FontProperties()))
    return {ord(letter) for letter in text if letter.isprintable()} - usual


@cache
def _add_new_fonts() -> None:
    """Matplotlib lists the fonts on its first run, and would never see one installed since."""
    for path in set(findSystemFonts()) - {font.fname for font in fontManager.ttflist}:
        with suppress(OSError, RuntimeError, ValueError):  # damaged, or made only of bitmaps
            fontManager.addfont(path)


@cache
def _family_with(code: int) -> str | None:
    _add_new_fonts()
    # Last Resort has every character, but only as a box.
    fonts = (f for f in fontManager.ttflist if f.style == "normal" and "Last Resort" not in f.name)
    by_weight = sorted(fonts, key=lambda font: (font.weight != 400, font.name))
    return next((font.name for font in by_weight if code in _characters(font.fname)), None)


@cache
def _characters(path: str) -> frozenset[int]:
    try:
        return frozenset(FT2Font(path).get_charmap())
    except (OSError, RuntimeError):  # removed or damaged since matplotlib listed it
        return frozenset()
