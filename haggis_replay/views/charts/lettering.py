"""Fits names into a plot, in any script."""

from contextlib import suppress
from functools import cache

from matplotlib.font_manager import FontProperties, findfont, findSystemFonts, fontManager
from matplotlib.ft2font import FT2Font
from rich.cells import cell_len, chop_cells

from haggis_replay.views.text import clean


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
