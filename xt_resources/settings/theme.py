"""The look of pictures, as kept under `[theme]` in `xt.toml`.

It is checked only when a picture is drawn, so that a slip in it cannot stop a build.
"""

import re
from pathlib import Path
from typing import Annotated, Any, Literal

from PIL import Image, ImageColor
from pydantic import BeforeValidator, Field, ValidationError, model_validator

from xt_resources.errors import XtError
from xt_resources.settings.base import SettingsSection, Word, explain_setting, word

_ALSO_TYPED = {"colors": "colours", "team_colours": "teams", "team_colors": "teams"}
MOST_LOGO_PIXELS = 25_000_000


def _colour(typed: Any) -> str:
    """As `#rrggbb`, from any way that a web page writes one."""
    text = re.sub(r"[\s_-]", "", typed) if isinstance(typed, str) else ""
    try:
        red, green, blue, *opacity = ImageColor.getrgb(re.sub(r"^(?=[0-9a-fA-F]{6}$)", "#", text))
    except ValueError:
        red = green = blue = 256
    if max(red, green, blue) > 255:
        raise ValueError(f'{typed!r:.60} is not a colour. Write it in quotes, as "#c8102e" or "navy".')
    if opacity and opacity != [255]:
        raise ValueError(f"{typed!r} is see-through. Give a solid colour.")
    return f"#{red:02x}{green:02x}{blue:02x}"


def _colours(typed: Any) -> list[str]:
    """`"red, white"` is a list too."""
    if isinstance(typed, str):
        typed = [each for each in re.split(r"[,;](?![^()]*\))", typed[:1000]) if each.strip()]
    return list(map(_colour, typed if isinstance(typed, list) else [typed]))


def _by_team(typed: Any) -> dict[str, list[str]]:
    if not isinstance(typed, dict):
        raise ValueError('Give each team a line under [theme.teams], such as "Man City" = "#6cabdd".')
    colours = {}
    for team, own in typed.items():
        try:
            colours[team] = _colours(own)
        except ValueError as error:
            raise ValueError(f"For {team!r}, {error}") from error
    return colours


Colour = Annotated[str | None, BeforeValidator(lambda typed: None if typed == "" else _colour(typed))]


class Theme(SettingsSection):
    mode: Annotated[Literal["light", "dark"] | None, Word] = None
    background: Colour = None
    text: Colour = None
    colours: Annotated[tuple[str, ...], BeforeValidator(_colours)] = Field((), max_length=20)
    font: str = Field("", max_length=1000)
    byline: str = Field("", max_length=200)
    credit: str = Field("", max_length=200)
    logo: str = Field("", max_length=1000)
    teams: Annotated[dict[str, tuple[str, ...]], BeforeValidator(_by_team)] = Field({}, max_length=1000)

    @model_validator(mode="before")
    @classmethod
    def _in_any_spelling(cls, typed: Any) -> Any:
        if not isinstance(typed, dict):
            raise ValueError('Give it a section of its own: [theme], with mode = "dark" or the like beneath.')
        spelled = {_ALSO_TYPED.get(word(key), key): value for key, value in typed.items()}
        if len(spelled) < len(typed):
            raise ValueError("Its colours or teams are set twice, in two spellings. Keep one.")
        return spelled


def read_theme(typed: Any) -> Theme:
    try:
        return Theme.model_validate({} if typed is None else typed)
    except ValidationError as error:
        joint = "." if error.errors()[0]["loc"] else ": "
        raise XtError(f"In xt.toml, theme{joint}{explain_setting(error).rstrip('.')}.") from error


def read_logo(theme: Theme, folder: Path) -> Image.Image | None:
    """Open the theme's logo, no larger than a picture needs it. Its path starts at the folder."""
    if not theme.logo:
        return None
    file = folder / Path(theme.logo).expanduser()
    try:
        with Image.open(file, formats=("PNG", "JPEG", "WEBP", "GIF")) as opened:
            if opened.width * opened.height > MOST_LOGO_PIXELS:
                raise XtError(f"In xt.toml, theme.logo: {file} has over {MOST_LOGO_PIXELS:,} pixels.")
            logo = opened.convert("RGBA")
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        raise XtError(
            f"In xt.toml, theme.logo: {file} is not there, or is not a PNG or JPEG picture."
        ) from error
    logo.thumbnail((900, 200))
    return logo
