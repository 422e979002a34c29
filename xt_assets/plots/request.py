"""What may be asked of any kind of picture. Imports nothing slow."""

from dataclasses import dataclass
from typing import NamedTuple

from xt_resources.errors import UsageError, unknown
from xt_resources.text import slug


class Shape(NamedTuple):
    pixels: tuple[int, int]
    inches: float  # Its width, unless it must grow to hold all that is drawn.
    body: float  # Roughly the width over the height of what the title, keys and notes leave.


SHAPES = {
    "wide": Shape((1920, 1080), 11.2, 1.5),
    "square": Shape((1440, 1440), 7.6, 1.45),
    "portrait": Shape((1440, 1800), 7.2, 1.2),
}
_ALSO_TYPED = {"landscape": "wide", "16-9": "wide", "1-1": "square", "4-5": "portrait", "phone": "portrait"}
MODES = ("light", "dark")
_LONGEST = {"title": 200, "subtitle": 500}


@dataclass(frozen=True)
class Request:
    title: str | None = None
    subtitle: str | None = None
    shape: str | None = None
    theme: str | None = None

    @classmethod
    def of(
        cls,
        *,
        title: str | None = None,
        subtitle: str | None = None,
        shape: str | None = None,
        theme: str | None = None,
    ) -> "Request":
        """From the words as they were typed."""
        words = {"title": title, "subtitle": subtitle}
        title, subtitle = (None if text is None else str(text).strip() for text in words.values())
        for (option, most), text in zip(_LONGEST.items(), (title, subtitle), strict=True):
            if text and len(text) > most:
                raise UsageError(f"--{option} is over {most} characters. Shorten it.")
        if shape is not None and (shape := _ALSO_TYPED.get(typed := slug(str(shape)), typed)) not in SHAPES:
            raise unknown("shape", shape, SHAPES)
        if theme is not None and (theme := slug(str(theme))) not in MODES:
            raise UsageError(f"Unknown theme {theme!r}. Choose light or dark, and set the rest in xt.toml.")
        return cls(title or None, subtitle, shape, theme)
