"""Names and numbers as a reader expects them, in the room that there is."""

import re
import textwrap
from functools import cache

from anyascii import anyascii
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.textpath import text_to_path

from xt_resources.text import printable


@cache
def _drawable() -> frozenset[int]:
    return frozenset(get_font(findfont("DejaVu Sans")).get_charmap())


def legible(text: str) -> str:
    """On one line, with any letter that the font lacks spelled in Latin ones."""
    return "".join(each if ord(each) in _drawable() else anyascii(each) for each in printable(text))


def inches(text: str, size: float, weight: str = "normal") -> float:
    font = FontProperties(family="DejaVu Sans", size=size, weight=weight)
    return float(text_to_path.get_text_width_height_descent(text, font, ismath=False)[0]) / 72


def shorten(text: str, width: float, size: float, weight: str = "normal") -> str:
    text = legible(text[:200])
    while len(text) > 2 and inches(text, size, weight) > width:
        text = text[:-2].rstrip() + "…"
    return text


def wrap(text: str, width: float, size: float, weight: str = "normal") -> list[str]:
    text = legible(text[:2000])
    letters = max(int(len(text) * width / max(inches(text, size, weight), 0.01)), 2)
    while True:
        lines = textwrap.wrap(text, letters, break_on_hyphens=False)
        if letters <= 2 or all(inches(line, size, weight) <= width for line in lines):
            return lines
        letters -= 1


def initials(surname: str) -> str:
    """DB for De Bruyne, and Sa for Saka."""
    words = re.findall(r"\w+", legible(surname))
    return "".join(word[0] for word in words[:2]) if len(words) > 1 else "".join(words)[:2]


def plural(position: str) -> str:
    return position.replace(" or ", "s and ") + "s"


def fixed(value: float, places: int) -> str:
    return f"{value:z.{places}f}".replace("-", "−")


def signed(value: float, places: int) -> str:
    text = f"{value:+.{places}f}"
    return text[1:] if float(text) == 0 else text.replace("-", "−")
