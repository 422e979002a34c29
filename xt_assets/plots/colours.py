"""Keeping colours readable: against the background, and beside each other."""

import colorsys
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from matplotlib.colors import to_hex, to_rgb

WORDS = 4.5  # The least contrast of text, as WCAG measures it.
_APART = 0.13  # In Oklab, where black and white are 1 apart.
_TO_CONES = np.array([[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.6300]])
_TO_OKLAB = np.array([[0.2105, 0.7936, -0.0041], [1.9780, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]])
# The commonest colour blindness, after Machado, Oliveira and Fernandes (2009).
_WITHOUT_GREEN = np.array([[0.3673, 0.8606, -0.2280], [0.2801, 0.6725, 0.0474], [-0.0118, 0.0429, 0.9689]])


def _light(colour: Any) -> np.ndarray:
    values = np.array(to_rgb(colour))
    return np.where(values <= 0.04045, values / 12.92, ((values + 0.055) / 1.055) ** 2.4)


def contrast(one: Any, other: Any) -> float:
    low, high = sorted(_light(each) @ (0.2126, 0.7152, 0.0722) + 0.05 for each in (one, other))
    return float(high / low)


def is_dark(colour: Any) -> bool:
    return contrast(colour, "white") > contrast(colour, "black")


def least_contrast(paper: str) -> float:
    """Of a line or a dot. A dim one is lost sooner on a dark background than a pale one on a light."""
    return 3.0 if is_dark(paper) else 2.0


def ink_on(colour: Any) -> str:
    return "#ffffff" if is_dark(colour) else "#000000"


def mixed(one: Any, other: Any, share: float) -> str:
    """With this share of the other."""
    return to_hex(tuple((1 - share) * np.array(to_rgb(one)) + share * np.array(to_rgb(other))))


def readable(colour: str, paper: str, least: float = 0) -> str:
    """The same hue, made only as much lighter or darker as it takes to show on the paper."""
    least = least or least_contrast(paper)
    hue, lightness, saturation = colorsys.rgb_to_hls(*to_rgb(colour))
    for step in np.linspace(lightness, float(is_dark(paper)), 40):
        if contrast(shade := to_hex(colorsys.hls_to_rgb(hue, step, saturation)), paper) >= least:
            break
    return shade


def distance(one: str, other: str) -> float:
    """How unlike they look to whoever finds them most alike."""
    lights = np.array([_light(one), _light(other)])
    seen = np.cbrt(np.array([lights, (lights @ _WITHOUT_GREEN.T).clip(0, 1)]) @ _TO_CONES.T) @ _TO_OKLAB.T
    return float(np.linalg.norm(seen[:, 0] - seen[:, 1], axis=1).min())


def apart_from(taken: Sequence[str], choices: Iterable[str]) -> str:
    """The first choice that cannot be mistaken for any that is taken, or else the least like them."""
    return max(choices, key=lambda choice: min([_APART, *(distance(choice, each) for each in taken)]))
