"""Names and numbers as a reader expects them, in the room that there is."""

import re
import textwrap
from functools import cache

from anyascii import anyascii
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.textpath import text_to_path

from xt_assets.cli.output import printable

_CAPITALS = {"xt": "xT", "xg": "xG", "xa": "xA", "npxg": "npxG", "per90": "per 90", "per100": "per 100"}
_PHRASES = {
    "xg chain": "xGChain",
    "xg buildup": "xGBuildup",
    "take on": "take-on",
    "possession adjusted": "possession-adjusted",
}
# Vinícius Júnior, and Son Heung-min, whose surname comes first.
_KEPT_WHOLE = re.compile(r"\S+ (Jr\.?|J[uú]nior)|(Son|Kim|Lee|Park|Hwang|Ki|Jeong) \w+-\w+")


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
    text = legible(text[:1000])
    letters = max(int(len(text) * width / max(inches(text, size, weight), 0.01)), 2)
    while True:
        lines = textwrap.wrap(text, letters, break_on_hyphens=False)
        if letters <= 2 or all(inches(line, size, weight) <= width for line in lines):
            return lines
        letters -= 1


def surnames(names: list[str]) -> list[str]:
    """Without the first name, unless that would make two alike or leave no surname."""
    short = [name.split(" ", 1)[-1] for name in names]
    return [
        name if short.count(last) > 1 or _KEPT_WHOLE.fullmatch(name) else last
        for name, last in zip(names, short, strict=True)
    ]


def initials(surname: str) -> str:
    """DB for De Bruyne, and Sa for Saka."""
    words = re.findall(r"\w+", legible(surname))
    return "".join(word[0] for word in words[:2]) if len(words) > 1 else "".join(words)[:2]


def league_name(league: str) -> str:
    return league.replace("-", " ").title().replace("Womens", "Women's")


def metric_name(metric: str) -> str:
    words = metric.replace("_", " ")
    for phrase, written in _PHRASES.items():
        words = words.replace(phrase, written)
    words = " ".join(_CAPITALS.get(word, word) for word in words.split())
    return words if words.startswith(("x", "npx")) else words[0].upper() + words[1:]


def plural(position: str) -> str:
    return position.replace(" or ", "s and ") + "s"


def signed(value: float, places: int) -> str:
    text = f"{value:+.{places}f}"
    return text[1:] if float(text) == 0 else text.replace("-", "−")


def counted(count: float, one: str, several: str | None = None) -> str:
    return f"{count:,.0f} {one if count == 1 else several or one + 's'}"


def minute(period: int, seconds: float) -> str:
    """As a match report gives it: 23', or 45+2'."""
    start, end = {1: (0, 45), 2: (45, 90), 3: (90, 105)}.get(period, (105, 120))
    now = start + int(seconds // 60) + 1
    return f"{now}'" if now <= end else f"{end}+{now - end}'"
