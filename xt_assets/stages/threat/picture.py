"""A matrix as a picture for the Dagster UI. A build draws dozens, so this uses Pillow and not Matplotlib."""

import base64
import io

import numpy as np
import polars as pl
from PIL import Image, ImageDraw, ImageFont

from xt_resources.tables.matches import PITCH_LENGTH, PITCH_WIDTH
from xt_resources.zones import Zones

_PIXELS = 7  # To a metre.
_WIDTH, _HEIGHT = round(PITCH_LENGTH * _PIXELS), round(PITCH_WIDTH * _PIXELS)
# The palette has this many shades, from the least threat to the most, and then three more colours.
_SHADES = 250
_LINE, _INK, _PAPER = range(_SHADES, _SHADES + 3)
_BLUES = np.array([(247, 251, 255), (107, 174, 214), (8, 48, 107)])
_RAMP = np.column_stack([np.interp(np.linspace(0, 2, _SHADES), range(3), each) for each in _BLUES.T])
_PALETTE = _RAMP.astype(np.uint8).tobytes() + bytes([140, 140, 140, 30, 30, 30, 255, 255, 255])


def _draw_pitch(draw: ImageDraw.ImageDraw) -> None:
    def box(x: float, half_length: float, half_width: float) -> list[float]:
        y = PITCH_WIDTH / 2
        return [each * _PIXELS for each in (x - half_length, y - half_width, x + half_length, y + half_width)]

    draw.rectangle([0, 0, _WIDTH - 1, _HEIGHT - 1], outline=_LINE, width=2)
    draw.line(box(PITCH_LENGTH / 2, 0, PITCH_WIDTH / 2), _LINE, 2)
    draw.ellipse(box(PITCH_LENGTH / 2, 9.15, 9.15), outline=_LINE, width=2)
    for goal_line in (0, PITCH_LENGTH):  # Half of each box falls outside the picture.
        draw.rectangle(box(goal_line, 16.5, 20.16), outline=_LINE, width=2)
        draw.rectangle(box(goal_line, 5.5, 9.16), outline=_LINE, width=2)


def _draw_scale(draw: ImageDraw.ImageDraw, highest: float) -> None:
    font, left, top = ImageFont.load_default(14), _WIDTH - 2 * _SHADES - 25, _HEIGHT + 10
    draw.text((6, top), "xT, attacking left to right", _INK, font)
    for shade in range(_SHADES):
        draw.rectangle([left + 2 * shade, top, left + 2 * shade + 1, top + 16], shade)
    for share in (0, 0.25, 0.5, 0.75, 1):
        draw.text((left + 2 * _SHADES * share, top + 20), f"{highest * share**2:.3f}", _INK, font, "ma")


def matrix_picture(zones: pl.DataFrame) -> str:
    """Return a PNG as a data address. Shades follow the square root of xT, or most of the pitch would be blank."""
    xt = zones["xt"].to_numpy()
    highest = max(xt.max(), 1e-9)
    x, y = np.meshgrid(np.arange(0.25, PITCH_LENGTH, 0.5), np.arange(PITCH_WIDTH - 0.25, 0, -0.5))
    zone = Zones(tuple(zones.select("x0", "x1", "y0", "y1").rows())).locate(x, y)
    shades = (np.sqrt(xt.clip(0) / highest) * (_SHADES - 1)).astype(np.uint8)[zone]
    picture = Image.new("P", (_WIDTH, _HEIGHT + 52), _PAPER)
    picture.putpalette(_PALETTE)
    picture.paste(Image.fromarray(shades).resize((_WIDTH, _HEIGHT), Image.Resampling.NEAREST))
    draw = ImageDraw.Draw(picture)
    _draw_pitch(draw)
    _draw_scale(draw, highest)
    picture.save(png := io.BytesIO(), "png")
    return f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"
