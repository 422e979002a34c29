"""Cutting clips into one video with ffmpeg. A user's file is only ever an argument of its own, and is only read."""

import json
import math
import re
import shutil
import subprocess
from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from xt_assets.questions.clips.sportscode import Cut
from xt_resources.errors import UsageError, XtError
from xt_resources.files import scratch_folder
from xt_resources.text import printable

# By a file's ending: ffmpeg's name for its format, and for the subtitles that it can hold.
REEL_FORMATS = {".mp4": ("mp4", "mov_text"), ".mov": ("mov", "mov_text"), ".mkv": ("matroska", "srt")}
_NO_FFMPEG = (
    "A reel needs ffmpeg and its ffprobe. Install them with: winget install ffmpeg (Windows), brew install ffmpeg "
    "(macOS) or sudo apt install ffmpeg (Linux). The CSV and the XML need neither."
)
# Players take these for styling in a subtitle, so each is shown by a character that looks like it.
_NO_MARKUP = str.maketrans("<>{}\\", "‹›()⧵")


class Video(NamedTuple):
    file: Path
    seconds: float
    width: int
    height: int
    frame_rate: Fraction
    has_sound: bool


def check_can_cut(reel: Path) -> None:
    if reel.suffix.lower() not in REEL_FORMATS:
        raise UsageError(f"--reel {reel} must end in {' or '.join(REEL_FORMATS)}.")
    if not (shutil.which("ffmpeg") and shutil.which("ffprobe")):
        raise XtError(_NO_FFMPEG)


def _run(program: str, arguments: Sequence[object], failure: str, folder: Path | None = None) -> str:
    command = [shutil.which(program) or program, "-v", "error", *map(str, arguments)]
    done = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, cwd=folder, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        said = done.stderr.strip().splitlines()[-1:] or ["it gave no reason"]
        raise XtError(f"{failure} {program} says: {said[0].rpartition(': ')[2]}")
    return done.stdout


def _reading(file: Path) -> list[str]:
    """Name an input so that a dash or a colon in its name means nothing, and a playlist reaches no network."""
    return ["-protocol_whitelist", "file", "-i", f"file:{file.absolute()}"]


def _ratio(text: str, otherwise: int) -> Fraction:
    """Read such as `30000/1001` or `4:3`. ffprobe writes `0/0` for what it does not know."""
    found = re.fullmatch(r"([1-9][0-9]*)[/:]([1-9][0-9]*)", text)
    return Fraction(int(found[1]), int(found[2])) if found else Fraction(otherwise)


def probe(file: Path) -> Video:
    if not file.is_file():
        raise XtError(f"The video {file} is not there. Name it again with --match and --video.")
    arguments = ["-show_format", "-show_streams", "-of", "json", *_reading(file)]
    found = json.loads(_run("ffprobe", arguments, f"{file} cannot be read as a video."))
    streams = {stream.get("codec_type"): stream for stream in reversed(found["streams"])}
    if not (picture := streams.get("video", {})).get("width"):
        raise XtError(f"{file} has no picture, so it is not a match's video.")
    width = picture["width"] * _ratio(picture.get("sample_aspect_ratio", ""), 1)
    return Video(
        file,
        float(found["format"].get("duration", math.inf)),
        # The usual codecs need even sides.
        2 * math.ceil(width / 2),
        2 * math.ceil(picture["height"] / 2),
        min(_ratio(picture.get("avg_frame_rate", ""), 25), Fraction(60)),
        "audio" in streams,
    )


def _cut(video: Video, start: float, seconds: float, like: Video, has_sound: bool, piece: Path) -> None:
    """Encode one clip afresh, since a copy could begin only at a key frame. All get the size and rate of `like`."""
    size = f"{like.width}:{like.height}"
    picture = (
        f"fps={like.frame_rate}:start_time=0,scale=iw*sar:ih,scale={size}:force_original_aspect_ratio=decrease,"
        f"format=yuv420p,pad={size}:-1:-1,setsar=1"
    )
    inputs, sound = ["-ss", f"{start:.3f}", *_reading(video.file)], []
    if has_sound:
        inputs += [] if video.has_sound else ["-f", "lavfi", "-i", "anullsrc"]
        # Packed sound is padded at each end, and would drift from the picture a little with every clip.
        sound = [
            "-map",
            "0:a:0" if video.has_sound else "1:a",
            "-c:a",
            "pcm_s16le",
            "-ar",
            "48000",
            "-ac",
            "2",
        ]
    arguments = [
        *inputs,
        "-t",
        f"{seconds:.4f}",
        "-map",
        "0:v:0",
        "-vf",
        picture,
        "-preset",
        "veryfast",
        *sound,
    ]
    _run("ffmpeg", [*arguments, "-map_chapters", "-1", f"file:{piece}"], f"{video.file} could not be cut.")


def _subtitle_time(seconds: float) -> str:
    whole, thousandths = divmod(round(1000 * seconds), 1000)
    return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02},{thousandths:03}"


def cut_reel(cuts: Sequence[tuple[Video, Cut]], draft: Path, ending: str) -> float:
    """Write the clips one after another, each with its label as a chapter and a subtitle. Return the reel's length."""
    like, has_sound = cuts[0][0], any(video.has_sound for video, _ in cuts)
    pieces, chapters, subtitles, at = [], [";FFMETADATA1"], [], 0.0
    # Beside the reel, as the system's own temporary folder may be small.
    with scratch_folder(".xt-reel-", draft.parent) as name:
        folder = Path(name)
        for number, (video, (start, end, clip)) in enumerate(cuts, 1):
            frames = math.ceil((min(end, video.seconds) - start) * like.frame_rate - 1e-6)
            seconds = float(frames / like.frame_rate)
            _cut(video, start, seconds, like, has_sound, folder / f"{number}.mov")
            label, until = printable(clip.label)[:500], at + seconds
            title = re.sub(r"([=;#\\])", r"\\\1", label)
            pieces.append(f"file {number}.mov\nduration {seconds:.6f}")
            chapters.append(
                f"[CHAPTER]\nTIMEBASE=1/1000\nSTART={1000 * at:.0f}\nEND={1000 * until:.0f}\ntitle={title} "
            )
            subtitles.append(
                f"{number}\n{_subtitle_time(at)} --> {_subtitle_time(until)}\n{label.translate(_NO_MARKUP)}\n"
            )
            at = until
        for file, lines in {"pieces.txt": pieces, "chapters.txt": chapters, "labels.srt": subtitles}.items():
            (folder / file).write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")
        container, subtitle_codec = REEL_FORMATS[ending.lower()]
        arguments = (
            "-f concat -i pieces.txt -f srt -i labels.srt -f ffmetadata -i chapters.txt -map 0 -map 1 -map_chapters 2 "
            f"-c:v copy -c:a aac -c:s {subtitle_codec} -disposition:s default -f {container} -y"
        )
        _run("ffmpeg", [*arguments.split(), f"file:{draft}"], "The clips could not be joined.", folder)
    return at
