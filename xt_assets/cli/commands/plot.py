"""`xt plot KIND`. Each kind imports its drawing only once the names typed are known to be good."""

import inspect
import re
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from xt_assets.cli.names import find_match
from xt_assets.cli.options import HomeOption, LeagueOption, SeasonOption
from xt_assets.questions.database import Database, open_database
from xt_assets.questions.matrices import find_matrix
from xt_assets.questions.names import find_player, find_team
from xt_assets.questions.ranking import Ranking
from xt_assets.questions.team_ranking import choose_season
from xt_resources.errors import UsageError, XtError
from xt_resources.ratings import find_metric
from xt_resources.storage.home import Home
from xt_resources.storage.seals import free_for_picture
from xt_resources.text import slug

if TYPE_CHECKING:
    from xt_assets.plots.sheet import Sheet


class Picture(StrEnum):
    PNG = "png"
    SVG = "svg"


_MATRIX_HELP = "An id, a recipe, an imported name, or recipe:league:season."
MatrixArgument = Annotated[
    str | None, typer.Argument(help=f"{_MATRIX_HELP} Default: the one that ranks players.")
]
MatchArgument = Annotated[list[str], typer.Argument(help="Its id, or its home and away teams.")]
NameArgument = Annotated[list[str], typer.Argument(help="A name, part of one, or an id.")]
MatchOption = Annotated[str | None, typer.Option(help="One match: its id, or 'HOME v AWAY'.")]
TeamOption = Annotated[str | None, typer.Option(help="Only this team's.")]

plots = typer.Typer(
    help="Draw a picture as PNG or SVG, and print its path.", no_args_is_help=True, rich_markup_mode=None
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
        return located, lambda name: free_for_picture(out / f"{name}.{form or Picture.PNG}")
    allowed = [form] if form else list(Picture)
    if out.suffix[1:].lower() not in allowed:
        raise UsageError(f"--out {out} must be a folder, or end in .{' or .'.join(allowed)}.")
    return located, lambda _: out


def kind(draw: Callable[..., "Sheet"]) -> Callable[..., "Sheet"]:
    """Makes a command of a function that draws from the database, adding the options of `_where`."""

    def command(out: Path | None, form: Picture | None, home: Path | None, **typed: Any) -> None:
        located, path_of = _where(out, form, home)
        with open_database(located) as database:
            sheet = draw(database, **typed)
        path = path_of(sheet.name)
        try:
            sheet.save(path)
        except OSError as error:
            raise XtError(
                f"Cannot write {path}: {error.strerror}. Choose another place with --out."
            ) from error
        print(path)

    _, *own = inspect.signature(draw).parameters.values()
    command.__signature__ = inspect.Signature([*own, *inspect.signature(_where).parameters.values()])  # type: ignore[attr-defined]
    command.__annotations__ = {}
    plots.command(draw.__name__.replace("_", "-"), help=draw.__doc__)(command)
    return draw


def _spell(
    database: Database,
    who: str,
    words: list[str],
    league: str | None,
    season: str | None,
    match: str | None = None,
) -> tuple[int, dict[str, Any]]:
    """The player's or team's id, and the match or season to draw."""
    match_id = None if match is None else find_match(database, match, season)
    league = database.league(league)
    season = None if season is None else database.season(season, league)
    if match_id is not None:
        league, season = database.query(
            "select league, season from matches where match_id = $id", {"id": match_id}
        ).rows[0]
    id_ = (find_team if who == "team" else find_player)(database, " ".join(words), league, season)
    from xt_assets.plots.reading import read_spell

    return id_, read_spell(database, who, id_, league, season, match_id)


@kind
def matrix(database: Database, matrix: MatrixArgument = None) -> "Sheet":
    """A matrix, with its values."""
    matrix_id = find_matrix(database, matrix)
    from xt_assets.plots import matrices

    return matrices.values(database, matrix_id)


@kind
def leagues(
    database: Database,
    recipe: Annotated[str | None, typer.Argument(help="Default: the one that ranks players.")] = None,
) -> "Sheet":
    """Each league's matrix, side by side."""
    matrix_id = find_matrix(database, recipe)
    from xt_assets.plots import matrices

    return matrices.leagues(database, matrix_id)


@kind
def difference(
    database: Database,
    a: Annotated[str, typer.Argument(help=_MATRIX_HELP)],
    b: Annotated[str, typer.Argument(help="Another, on any zones.")],
) -> "Sheet":
    """Matrix B less matrix A, and that as a percentage of A."""
    ids = find_matrix(database, a), find_matrix(database, b)
    from xt_assets.plots import matrices

    return matrices.difference(database, *ids)


@kind
def threat_against(database: Database, matrix: MatrixArgument = None) -> "Sheet":
    """The xT that a team risks handing its opponent from each zone."""
    matrix_id = find_matrix(database, matrix)
    from xt_assets.plots import matrices

    return matrices.threat_against(database, matrix_id)


@kind
def probabilities(database: Database, matrix: MatrixArgument = None) -> "Sheet":
    """Move, shot and goal probability in each zone."""
    matrix_id = find_matrix(database, matrix)
    from xt_assets.plots import matrices

    return matrices.probabilities(database, matrix_id)


def _zone_or_point(typed: str) -> int | tuple[float, float]:
    if re.fullmatch(r"\d{1,9}", typed.strip()):
        return int(typed)
    point = re.fullmatch(r"[\s(]*(\d+(?:\.\d*)?)[\s,;]+(\d+(?:\.\d*)?)[\s)]*", typed)
    if not point or float(point[1]) > 105 or float(point[2]) > 68:
        raise UsageError(
            f"--zone {typed!r} is neither a zone's number nor X,Y on a 105 x 68 m pitch, such as 80,20."
        )
    return float(point[1]), float(point[2])


@kind
def transitions(
    database: Database,
    matrix: MatrixArgument = None,
    zone: Annotated[
        str,
        typer.Option(
            "--zone", "--from", help="Its number, or a point X,Y in metres. Y = 0 is the right touchline."
        ),
    ] = "80,20",
) -> "Sheet":
    """Where the ball goes from one zone."""
    matrix_id, start = find_matrix(database, matrix), _zone_or_point(zone)
    from xt_assets.plots import matrices

    return matrices.transitions(database, matrix_id, start)


@kind
def horizons(database: Database, matrix: MatrixArgument = None) -> "Sheet":
    """The surface at each horizon."""
    matrix_id = find_matrix(database, matrix)
    from xt_assets.plots import matrices

    return matrices.horizons(database, matrix_id)


@kind
def timeline(database: Database, match: MatchArgument, season: SeasonOption = None) -> "Sheet":
    """A match's cumulative xT and xG, with goals and dismissals."""
    match_id = find_match(database, match, season)
    from xt_assets.plots.match import timeline

    return timeline(database, match_id)


@kind
def shots(database: Database, match: MatchArgument, season: SeasonOption = None) -> "Sheet":
    """A match's shot map."""
    match_id = find_match(database, match, season)
    from xt_assets.plots.match import shot_map

    return shot_map(database, match_id)


@kind
def chain(
    database: Database,
    match: MatchArgument,
    goal: Annotated[int | None, typer.Option(min=1, help="The move for this goal, counting from 1.")] = None,
    team: TeamOption = None,
    possession: Annotated[
        int | None, typer.Option(min=1, max=1_000_000, help="By its possession_no.")
    ] = None,
    season: SeasonOption = None,
) -> "Sheet":
    """A possession, with each action's xT. Default: the match's best by xGChain."""
    if possession is not None and (goal is not None or team is not None):
        raise UsageError("--possession names one chain, so leave out --goal and --team.")
    match_id = find_match(database, match, season)
    team_id = None if team is None else _spell(database, "team", [team], None, None, str(match_id))[0]
    from xt_assets.plots.chain import find_possession, possession_chain

    return possession_chain(
        database, match_id, possession or find_possession(database, match_id, goal, team_id)
    )


@kind
def network(
    database: Database,
    team: NameArgument,
    match: MatchOption = None,
    league: LeagueOption = None,
    season: SeasonOption = None,
) -> "Sheet":
    """A team's passing network with xT, in a season or a match."""
    team_id, spell = _spell(database, "team", team, league, season, match)
    from xt_assets.plots.network import passing_network

    return passing_network(database, team_id, spell)


@kind
def player(
    database: Database,
    player: NameArgument,
    match: MatchOption = None,
    league: LeagueOption = None,
    season: SeasonOption = None,
    limit: Annotated[int, typer.Option(min=1, max=1000, help="How many moves.")] = 40,
) -> "Sheet":
    """A player's most threatening passes and carries, in a season or a match."""
    player_id, spell = _spell(database, "player", player, league, season, match)
    from xt_assets.plots.player import threat_map

    return threat_map(database, player_id, spell, limit)


@kind
def profile(
    database: Database, player: NameArgument, league: LeagueOption = None, season: SeasonOption = None
) -> "Sheet":
    """A player's percentiles among those in the same position."""
    player_id, spell = _spell(database, "player", player, league, season)
    from xt_assets.plots.player import profile

    return profile(database, player_id, spell)


@kind
def leaderboard(
    database: Database,
    metric: Annotated[str, typer.Option(help="A rating, such as carry_xt_per90.")] = "xt_per90",
    league: LeagueOption = None,
    season: SeasonOption = None,
    min_minutes: Annotated[
        float | None, typer.Option(min=0, help="Rank players above this. Default: 900 of a whole season.")
    ] = None,
    position: Annotated[str | None, typer.Option(help="Such as winger, left-back or striker.")] = None,
    team: TeamOption = None,
    limit: Annotated[int, typer.Option(min=1, max=100, help="How many players.")] = 15,
) -> "Sheet":
    """A leaderboard with error bars. xT is split into passes, carries and take-ons."""
    from xt_assets.plots.leaderboard import leaderboard

    return leaderboard(
        database, Ranking(find_metric(metric), league, season, min_minutes, position, team, limit=limit)
    )


@kind
def passing(
    database: Database,
    team: TeamOption = None,
    player: Annotated[str | None, typer.Option(help="Only this player's.")] = None,
    league: LeagueOption = None,
    season: SeasonOption = None,
    held_out: Annotated[
        bool, typer.Option("--held-out", help="The model's error on later matches instead.")
    ] = False,
) -> "Sheet":
    """Passes completed against those expected, by zone."""
    if sum((team is not None, player is not None, held_out)) > 1 or (held_out and (league or season)):
        raise UsageError("Give one of --team, --player and --held-out, which covers all leagues and seasons.")
    from xt_assets.plots import passing
    from xt_assets.plots.reading import league_spell

    if held_out:
        return passing.held_out(database)
    if team is not None:
        team_id, spell = _spell(database, "team", [team], league, season)
        return passing.against_expectation(database, spell, team_id=team_id)
    if player is not None:
        player_id, spell = _spell(database, "player", [player], league, season)
        return passing.against_expectation(database, spell, player_id=player_id)
    league = database.league(league)
    return passing.against_expectation(
        database, league_spell(database, league, database.season(season, league))
    )


@kind
def contexg(database: Database, league: LeagueOption = None, season: SeasonOption = None) -> "Sheet":
    """A league's teams by contexG against xG."""
    held = database.column("select distinct league from contexg_teams order by league")
    if not held:
        raise XtError("No match here has contexG, which needs xG. Add more matches, and run xt build.")
    if league is None and len(held) > 1:
        raise UsageError(f"Name a league with --league: {', '.join(held)}.")
    league = database.league(league, held_in="contexg_teams") or held[0]
    chosen = choose_season(database, league, season)
    from xt_assets.plots.contexg import against_xg

    return against_xg(database, league, chosen)


@kind
def calibration(
    database: Database,
    model: Annotated[str | None, typer.Argument(help="xt, xg, xpass or action_xt. Default: all.")] = None,
) -> "Sheet":
    """Held-out predictions against what happened. Needs xt evaluate."""
    from xt_assets.plots.calibration import calibration

    return calibration(database, model and slug(model).replace("-", "_"))


def register(app: typer.Typer) -> None:
    app.add_typer(plots, name="plot")
