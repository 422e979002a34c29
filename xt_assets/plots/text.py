"""Names and numbers as a reader expects them, in the room that there is."""

import textwrap
from functools import cache, lru_cache

from anyascii import anyascii
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.textpath import text_to_path

from xt_assets.plots.style import FONT, theme
from xt_resources.text import printable


@cache
def _drawable(font: str) -> frozenset[int]:
    files = (findfont(FontProperties(family=[each])) for each in (font, FONT))
    return frozenset(letter for file in files for letter in get_font(file).get_charmap())


def legible(text: str) -> str:
    """On one line, with any letter that the font lacks spelled in Latin ones."""
    drawable = _drawable(theme.font)
    return "".join(each if ord(each) in drawable else anyascii(each) for each in printable(text))


@lru_cache(20_000)
def _ems(text: str, family: str, weight: str) -> float:
    font = FontProperties(family=[family, FONT], size=1, weight=weight)
    return float(text_to_path.get_text_width_height_descent(text, font, ismath=False)[0])


def inches(text: str, size: float, weight: str = "normal") -> float:
    return _ems(text, theme.font, weight) * size / 72


def shorten(text: str, width: float, size: float, weight: str = "normal") -> str:
    text = legible(text[:200])
    while len(text) > 2 and inches(text, size, weight) > width:
        text = text[:-2].rstrip() + "…"
    return text


def wrap(text: str, width: float, size: float, weight: str = "normal") -> list[str]:
    text = legible(text[:5000])
    letters = max(int(len(text) * width / max(inches(text, size, weight), 0.01)), 2)
    while True:
        lines = textwrap.wrap(text, letters, break_on_hyphens=False)
        if letters <= 2 or all(inches(line, size, weight) <= width for line in lines):
            return lines
        letters -= 1


def plural(position: str) -> str:
    return position.replace(" or ", "s and ") + "s"


def fixed(value: float, places: int) -> str:
    return f"{value:z.{places}f}".replace("-", "−")
