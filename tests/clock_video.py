"""A tiny video whose picture shows the match's clock as black and white stripes, and reading that clock back."""

import os
import shutil
import subprocess

import numpy as np
import pytest

BITS, STRIPE, HEIGHT = 16, 4, 16
# The low bits count the period's seconds, and the high ones are its number. A break is period 0.
SECOND_BITS = 13


def need_ffmpeg():
    if not shutil.which("ffmpeg") and not os.environ.get("XT_REQUIRE_ALL"):
        pytest.skip("ffmpeg is not installed")


def film(file, starts, lengths, *options):
    """Write a frame a second. `starts` has where each period begins, by its number, and `lengths` how long it lasts."""
    clock = np.zeros(max(starts[period] + lengths[period] for period in starts) + 20, dtype=np.int64)
    for period, start in starts.items():
        clock[start : start + lengths[period]] = (period << SECOND_BITS) + np.arange(lengths[period])
    stripes = (255 * (clock[:, None] >> np.arange(BITS) & 1)).astype(np.uint8).repeat(STRIPE, axis=1)
    frames = stripes[:, None].repeat(HEIGHT, axis=1)
    typed = f"ffmpeg -v error -f rawvideo -pix_fmt gray -s {BITS * STRIPE}x{HEIGHT} -r 1 -i -".split()
    encoding = ["-c:v", "libx264", "-preset", "ultrafast", "-pix_fmt", "yuv420p", "-g", "60"]
    subprocess.run([*typed, *options, *encoding, f"file:{file}"], input=frames.tobytes(), check=True)
    return file


def as_clock(stripes):
    """Return the period and the second that a frame's stripes show, from the brightness of each."""
    number = sum((brightness > 127) << bit for bit, brightness in enumerate(map(int, stripes)))
    return divmod(number, 1 << SECOND_BITS)


def clocks(file):
    """Return the period and the second that each frame of a video shows."""
    typed = [
        "ffmpeg",
        "-v",
        "error",
        "-i",
        f"file:{file}",
        *["-an", "-sn", "-f", "rawvideo", "-pix_fmt", "gray", "-"],
    ]
    frames = np.frombuffer(subprocess.run(typed, capture_output=True, check=True).stdout, np.uint8)
    return list(map(as_clock, frames.reshape(-1, HEIGHT, BITS, STRIPE)[:, HEIGHT // 2, :, STRIPE // 2]))
