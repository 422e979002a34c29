"""`xt plot KIND`. The kinds and their defaults are in `xt_assets.plots.kinds`; here is how each is typed."""

import inspect
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from xt_assets.cli.commands.round import one_round
from xt_assets.cli.commands.top import top
from xt_assets.cli.options import HomeOption, InLeagueOption, LeagueOption, SeasonOption
from xt_assets.cli.output import notice
from xt_assets.plots.drawing import Drawing, parameters_of, picture
from xt_assets.plots.kinds import KINDS
from xt_resources.errors import UsageError, XtError
from xt_resources.storage.home import Home
from xt_resources.storage.seals import check_safe_to_overwrite


class Picture(StrEnum):
    PNG = "png"
    SVG = "svg"
    PDF = "pdf"


_MATRIX_HELP = "An id, a recipe, an imported name, or recipe:league:season."
_MATCH = Annotated[list[str], typer.Argument(help="Its id, or its home and away teams.")]
_NAME = Annotated[list[str], typer.Argument(help="A name, part of one, or an id.")]
# By a parameter's name: those that a kind needs, and those that it can do without.
_NEEDED: dict[str, Any] = {
    "a": Annotated[str, typer.Argument(help=_MATRIX_HELP)],
    "b": Annotated[str, typer.Argument(help="Another, on any zones.")],
    "match": _MATCH,
    "team": _NAME,
    "player": _NAME,
    "players": Annotated[list[str], typer.Argument(help="Two to five. A season may follow a name.")],
}
_OPTIONAL: dict[str, Any] = {
    "matrix": Annotated[
        str | None, typer.Argument(help=f"{_MATRIX_HELP} Default: the one that ranks players.")
    ],
    "recipe": Annotated[str | None, typer.Argument(help="Default: the one that ranks players.")],
    "model": Annotated[
        str | None, typer.Argument(help="xt, xg, psxg, xpass, action_xt or state_value. Default: all.")
    ],
    "zone": Annotated[
        str,
        typer.Option(
            "--zone", "--from", help="Its number, or a point X,Y in metres. Y = 0 is the right touchline."
        ),
    ],
    "league": LeagueOption,
    "in_league": InLeagueOption,
    "season": SeasonOption,
    "match": Annotated[str | None, typer.Option(help="One match: its id, or 'HOME v AWAY'.")],
    "team": Annotated[str | None, typer.Option(help="Only this team's.")],
    "player": Annotated[str | None, typer.Option(help="Only this player's.")],
    "goal": Annotated[int | None, typer.Option(min=1, help="The move for this goal, counting from 1.")],
    "possession": Annotated[int | None, typer.Option(min=1, max=1_000_000, help="By its possession_no.")],
    "limit": Annotated[int, typer.Option(help="How many to draw.")],
    "metric": Annotated[list[str] | None, typer.Option(help="A rating. May be repeated.")],
    "name": Annotated[list[str] | None, typer.Argument(help="A player or a team.")],
    "last": Annotated[
        int | None, typer.Option(min=1, max=1_000_000, metavar="N", help="Only its last N matches.")
    ],
    "against": Annotated[
        bool, typer.Option("--against", help="Those that a team conceded or a keeper faced.")
    ],
    "all": Annotated[bool, typer.Option("--all", help="Every rating, and not only those of the role.")],
    "estimate": Annotated[bool, typer.Option("--estimate", help="The rates to expect from here on.")],
    "held_out": Annotated[
        bool, typer.Option("--held-out", help="The model's error on later matches instead.")
    ],
    "title": Annotated[str | None, typer.Option(help="Your own. The usual one moves beneath it.")],
    "subtitle": Annotated[str | None, typer.Option(help="Your own. The usual one moves to the foot.")],
    "shape": Annotated[
        str | None,
        typer.Option(metavar="wide|square|portrait", help="16:9, 1:1 or 4:5. Default: as tall as it needs."),
    ],
    "theme": Annotated[
        str | None, typer.Option(metavar="light|dark", help="Default: as in xt.toml, else light.")
    ],
}
# Python cannot call an argument `from`.
_IN_PYTHON = {"start": "since", "end": "until"}
_OWN: dict[tuple[str, str], Any] = {
    # These take their options from the commands that they draw.
    **{
        (kind, _IN_PYTHON.get(name, name)): option.annotation
        for kind, command in (("leaderboard", top), ("round", one_round))
        for name, option in inspect.signature(command).parameters.items()
    },
    ("shots", "match"): Annotated[
        list[str] | None,
        typer.Argument(metavar="[NAME]...", help="A match (its id, or HOME v AWAY), a player or a team."),
    ],
    ("compare", "season"): Annotated[
        list[str] | None, typer.Option(help="Such as 2022-23. May be repeated.")
    ],
}

plots = typer.Typer(
    help="Draw a picture as PNG, SVG or PDF, and print its path.", no_args_is_help=True, rich_markup_mode=None
)


def _where(
    out: Annotated[
        Path | None,
        typer.Option("--out", "--output", "-o", help="A file or a folder. Default: plots/ in the home."),
    ] = None,
    form: Annotated[
        Picture | None,
        typer.Option("--format", case_sensitive=False, help="Default: as --out ends, else png."),
    ] = None,
    home: HomeOption = None,
) -> tuple[Home, Callable[[str], Path]]:
    """The home, and where a picture of a given name goes."""
    located = Home.locate(home)
    out = located.root / "plots" if out is None else out.expanduser()
    if out.is_dir() or not (out.suffix or out.exists()):
        return located, lambda name: check_safe_to_overwrite(out / f"{name}.{form or Picture.PNG}")
    allowed = [form] if form else list(Picture)
    if out.suffix[1:].lower() not in allowed:
        raise UsageError(f"--out {out} must be a folder, or end in .{' or .'.join(allowed)}.")
    return located, lambda _: check_safe_to_overwrite(out)


def _as_typed(kind: str, parameter: inspect.Parameter) -> inspect.Parameter:
    usual = _NEEDED if parameter.default is parameter.empty else _OPTIONAL
    annotation = _OWN.get((kind, parameter.name)) or usual[parameter.name]
    return parameter.replace(annotation=annotation, kind=parameter.POSITIONAL_OR_KEYWORD)


def _add_command(kind: str, draw: Callable[..., Drawing]) -> None:
    """Makes a command of a function that draws from the database, adding the options of `_where`."""

    def command(out: Path | None, form: Picture | None, home: Path | None, **typed: Any) -> None:
        located, path_of = _where(out, form, home)
        sheet, notices = picture(located, draw, **typed)
        for note in notices:
            notice(note)
        path = path_of(sheet.name)
        try:
            sheet.save(path)
        except OSError as error:
            raise XtError(
                f"Cannot write {path}: {error.strerror}. Choose another place with --out."
            ) from error
        print(path)

    own = [_as_typed(kind, parameter) for parameter in parameters_of(draw)]
    command.__signature__ = inspect.Signature([*own, *inspect.signature(_where).parameters.values()])  # type: ignore[attr-defined]
    command.__annotations__ = {}
    plots.command(kind.replace("_", "-"), help=draw.__doc__)(command)


for each in KINDS.items():
    _add_command(*each)


def register(app: typer.Typer) -> None:
    app.add_typer(plots, name="plot")
