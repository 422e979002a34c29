"""What may be asked of any kind of picture. Imports nothing slow."""

from typing import Annotated, NamedTuple

from xt_assets.questions.request import Option, Request
from xt_resources.errors import UsageError, unknown
from xt_resources.text import slug


class PictureShape(NamedTuple):
    pixels: tuple[int, int]
    inches: float  # Its width, unless it must grow to hold all that is drawn.
    body: float  # Roughly the width over the height of what the title, keys and notes leave.


SHAPES = {
    "wide": PictureShape((1920, 1080), 11.2, 1.5),
    "square": PictureShape((1440, 1440), 7.6, 1.45),
    "portrait": PictureShape((1440, 1800), 7.2, 1.2),
}
_ALSO_TYPED = {"landscape": "wide", "16-9": "wide", "1-1": "square", "4-5": "portrait", "phone": "portrait"}
MODES = ("light", "dark")
_LONGEST = {"title": 200, "subtitle": 500}


class Presentation(Request, kw_only=True):
    """Every kind of picture takes these options."""

    title: Annotated[str | None, Option("Your own. The usual one moves beneath it.")] = None
    subtitle: Annotated[str | None, Option("Your own. The usual one moves to the foot.")] = None
    shape: Annotated[
        str | None, Option("16:9, 1:1 or 4:5. Default: as tall as it needs.", metavar="wide|square|portrait")
    ] = None
    theme: Annotated[str | None, Option("Default: as in xt.toml, else light.", metavar="light|dark")] = None

    def as_meant(self) -> "Presentation":
        """Return the options in our own spelling, or raise a `UsageError`."""
        title, subtitle = (text and text.strip() for text in (self.title, self.subtitle))
        for (option, most), text in zip(_LONGEST.items(), (title, subtitle), strict=True):
            if text and len(text) > most:
                raise UsageError(f"--{option} is over {most} characters. Shorten it.")
        shape, theme = self.shape, self.theme
        if shape is not None and (shape := _ALSO_TYPED.get(slug(shape), slug(shape))) not in SHAPES:
            raise unknown("shape", shape, SHAPES)
        if theme is not None and (theme := slug(theme)) not in MODES:
            raise UsageError(f"Unknown theme {theme!r}. Choose light or dark, and set the rest in xt.toml.")
        return Presentation(title=title or None, subtitle=subtitle, shape=shape, theme=theme)
