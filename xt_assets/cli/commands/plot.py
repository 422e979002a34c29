"""`xt plot KIND`. Each kind and its options are declared in `xt_assets.plots.kinds`."""

from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, cast

import typer

from xt_assets.cli.answers import LeagueArgument, with_league
from xt_assets.cli.options import HomeOption, with_options
from xt_assets.cli.output import notice
from xt_assets.plots.drawing import Kind
from xt_assets.plots.kinds import KINDS
from xt_assets.plots.request import Presentation
from xt_assets.questions.competitions.forecast import ForecastRequest
from xt_assets.questions.competitions.league_table import TableRequest
from xt_assets.questions.request import Request
from xt_resources.errors import UsageError, XtError
from xt_resources.storage.home import Home
from xt_resources.storage.seals import check_safe_to_overwrite


class PictureFormat(StrEnum):
    PNG = "png"
    SVG = "svg"
    PDF = "pdf"


_Out = Annotated[
    Path | None,
    typer.Option("--out", "--output", "-o", help="A file or a folder. Default: plots/ in the home."),
]
_Format = Annotated[
    PictureFormat | None,
    typer.Option("--format", case_sensitive=False, help="Default: as --out ends, else png."),
]


def _destination(home: Home, out: Path | None, form: PictureFormat | None) -> Callable[[str], Path]:
    """Check `--out` before anything is drawn, and return a function from a picture's name to its path."""
    out = home.root / "plots" if out is None else out.expanduser()
    if out.is_dir() or not (out.suffix or out.exists()):
        return lambda name: out / f"{name}.{form or PictureFormat.PNG}"
    allowed = [form] if form else list(PictureFormat)
    if out.suffix[1:].lower() not in allowed:
        raise UsageError(f"--out {out} must be a folder, or end in .{' or .'.join(allowed)}.")
    return lambda _: out


def _command(kind: Kind[Any]) -> Callable[..., None]:
    def draw(
        asked: Request,
        presentation: Presentation,
        words: Any = None,
        out: _Out = None,
        form: _Format = None,
        home: HomeOption = None,
    ) -> None:
        located = Home.locate(home)
        path_of = _destination(located, out, form)
        sheet, notices = kind.picture(located, with_league(asked, words), presentation)
        for note in notices:
            notice(note)
        path = check_safe_to_overwrite(path_of(sheet.name))
        try:
            sheet.save(path)
        except OSError as error:
            raise XtError(
                f"Cannot write {path}: {error.strerror}. Choose another place with --out."
            ) from error
        notice(f"Caption: {sheet.figure.caption}")
        print(path)

    # A picture of a table or a forecast takes its league as their commands do.
    is_of_league = issubclass(cast(type, kind.request), (TableRequest, ForecastRequest))
    draw.__annotations__ |= {"asked": kind.request, "words": LeagueArgument if is_of_league else None}
    return with_options(draw)


plot = typer.Typer(
    help="Draw a picture as PNG, SVG or PDF, and print its path.", no_args_is_help=True, rich_markup_mode=None
)
for name, kind in KINDS.items():
    plot.command(name.replace("_", "-"), help=kind.read.__doc__)(_command(kind))
