"""`xt clips`"""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from xt_assets.cli.answers import print_answer, print_filled, print_footing, print_heading
from xt_assets.cli.options import Format, HomeOption
from xt_assets.cli.output import notice
from xt_assets.questions.clips import clips as question
from xt_assets.questions.clips.choosing import ClipsRequest
from xt_assets.questions.clips.videos import as_time
from xt_resources.errors import UsageError
from xt_resources.storage.home import Home

LONGEST_LABEL = 130


class ClipFormat(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"
    SPORTSCODE = "sportscode"


# The endings that --out may have with each format.
_ENDINGS = {ClipFormat.CSV: (".csv",), ClipFormat.JSON: (), ClipFormat.SPORTSCODE: (".xml", "")}


def _print_for_reading(answer: question.Clips, section: str | None) -> None:
    def span(start: float | None, end: float) -> str | None:
        return None if start is None else f"{as_time(int(start))}-{as_time(round(end))}"

    records = answer.records(section)
    is_one_match = len({record["match_id"] for record in records}) == 1
    lines = [
        {
            "clip": record["clip"],
            "match": None if is_one_match else f"{record['match']} ({record['match_id']})",
            "period": record["period"],
            "into_period": span(record["start_seconds"], record["end_seconds"]),
            "video": span(record["video_start"], record["video_end"]),
            "label": label
            if len(label := record["label"]) <= LONGEST_LABEL
            else f"{label[:LONGEST_LABEL]}...",
        }
        for record in records
    ]
    print_heading(answer.caption)
    if lines:
        print_filled(lines, records[0]["match"] if is_one_match else "")
    print_footing(answer.caption, Format.TABLE)


def clips(
    asked: ClipsRequest,
    form: Annotated[
        ClipFormat, typer.Option("--format", case_sensitive=False, help="How to print the clips.")
    ] = ClipFormat.TABLE,
    home: HomeOption = None,
) -> None:
    """List the moments behind a figure, to watch: as a table, as CSV, as Sportscode's XML or cut into a reel."""
    if asked.out and form in _ENDINGS and Path(asked.out).suffix.lower() not in _ENDINGS[form]:
        raise UsageError(f"--out {asked.out} does not fit --format {form}. Leave one of them out.")
    as_xml = form is ClipFormat.SPORTSCODE and not asked.out
    answer = question.clips(Home.locate(home), asked, as_xml)
    if as_xml or asked.out:
        sys.stdout.buffer.write(answer.xml)
        notice(answer.caption.title)
        print_footing(answer.caption, Format.CSV)
    elif form is ClipFormat.TABLE:
        _print_for_reading(answer, asked.section)
    else:
        print_answer(answer, Format(form), asked.section)
