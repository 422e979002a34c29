"""`xt matrix list`, `show`, `import`, `export` and `compare`"""

import json
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from xt_assets.cli.options import Format, FormatOption, HomeOption, LeagueOption, SeasonOption
from xt_assets.cli.output import notice, print_rows
from xt_assets.questions.database import Database, open_database
from xt_assets.questions.matrices import find_matrix
from xt_resources.errors import UsageError, XtError
from xt_resources.storage.files import replace_file
from xt_resources.storage.home import Home
from xt_resources.text import decode, slug

if TYPE_CHECKING:
    from xt_assets.stages.threat.matrix import Matrix, Parts

_HELP = "An id, a recipe, an imported name, or recipe:league:season with any part left out."
Name = Annotated[str | None, typer.Argument(help=f"{_HELP} Default: the matrix that ranks players.")]
TOP = 20


class Touchline(StrEnum):
    LEFT = "left"
    RIGHT = "right"


def _load(home: Home, typed: str | None) -> tuple["Parts", str]:
    """The matrix and the credit for its data. Imported and kept matrices need not have been published."""
    from xt_assets.stages.threat.matrix import TABLES, Parts
    from xt_assets.stages.threat.store import IMPORTED, KEPT, Store

    store = Store(home.require())
    if typed and slug(typed) in store.files(IMPORTED):
        return store.find(slug(typed)), ""
    with open_database(home) as database:
        if typed and slug(typed) in store.files(KEPT):
            return store.find(slug(typed)), database.credit()
        matrix_id = find_matrix(database, typed)
        rows = (
            database.frame(f"from {table.name} where matrix_id = $id", {"id": matrix_id}) for table in TABLES
        )
        return Parts(*rows), database.credit()


def _title(parts: "Parts") -> str:
    return f"{parts.about('matrix_id')} ({parts.about('scope')}: {parts.about('trained_on')})"


def list_matrices(form: FormatOption = Format.TABLE, home: HomeOption = None) -> None:
    """Every matrix: those fitted now, those imported, and those kept from earlier ratings."""
    from xt_assets.stages.threat.store import IMPORTED, KEPT, Store

    store = Store(Home.locate(home).require())
    columns, rows, credit = ["matrix_id", "recipe", "scope", "matches", "trained_on"], {}, ""
    if store.home.database.exists():
        with open_database(store.home) as database:
            published = database.query(f"select {', '.join(columns)} from xt_recipes order by recipe, scope")
            rows, credit = {row[0]: row for row in published.rows}, database.credit()
    for kind in (IMPORTED, KEPT):
        for name in sorted(store.files(kind).keys() - rows.keys()):
            matrix_id, recipe, _, *about = store.load(kind, name).recipes.select(columns).row(0)
            rows.setdefault(matrix_id, (matrix_id, recipe, kind, *about))
    print_rows(columns, list(rows.values()), form, credit=credit)


def show(matrix: Name = None, form: FormatOption = Format.TABLE, home: HomeOption = None) -> None:
    """Print a matrix: a grid as the pitch looks, and other zones or formats as a row for each zone."""
    from xt_assets.stages.threat.grids import as_grid
    from xt_assets.stages.threat.matrix import Matrix

    parts, credit = _load(Home.locate(home), matrix)
    values = Matrix.of(parts)
    if form is Format.TABLE and values.zones.grid_shape:
        xs, ys = (
            [f"{middle:.1f}" for middle in (lines[1:] + lines[:-1]) / 2] for lines in values.zones.lines
        )
        rows = [[y, *(f"{xt:.4f}" for xt in row)] for y, row in zip(ys, as_grid(values), strict=True)]
        print_rows(["y \\ x", *xs], rows[::-1], form, f"{_title(parts)}, attacking left to right", credit)
        return
    zones = parts.zones.sort("zone")
    if form is Format.TABLE:
        zones = zones.select("zone", "x0", "x1", "y0", "y1", "xt", "xt_low", "xt_high", "threat_against")
    print_rows(zones.columns, zones.rows(), form, _title(parts), credit)


def import_matrix(
    file: Annotated[Path, typer.Argument(help="A grid as CSV, or as JSON's nested lists.")],
    name: Annotated[str | None, typer.Option(help="What to call it. Default: the file's name.")] = None,
    first_row: Annotated[
        Touchline | None, typer.Option(case_sensitive=False, help="Default: right for CSV, left for JSON.")
    ] = None,
    home: HomeOption = None,
) -> None:
    """Take a published grid into the home, so that players can be rated with it."""
    from xt_assets.stages.threat import grids
    from xt_assets.stages.threat.store import IMPORTED, Store

    if not file.is_file():
        raise UsageError(f"There is no file {file}.")
    try:
        if file.stat().st_size > grids.MAX_BYTES:
            raise XtError("it is over 1 MB, far more than a grid takes")
        text = decode(file.read_bytes())
        values = grids.read_grid(text)
        grids.check_direction(values)
    except XtError as error:
        raise XtError(f"{file} is not a grid of xT values in CSV or JSON: {error}.") from error
    side = first_row or (Touchline.LEFT if grids.is_json(text) else Touchline.RIGHT)
    store = Store(Home.locate(home).create())
    name = slug(name or file.stem)[:60].strip("-") or IMPORTED
    if name in (*store.home.settings.recipes, "pooled", "league"):
        name += "-imported"
    matrix = grids.imported_matrix(name, values[::-1] if side is Touchline.LEFT else values, file.name)
    if name in store.files(IMPORTED) and (old := store.load(IMPORTED, name)).about(
        "matrix_id"
    ) != matrix.about("matrix_id"):
        store.keep(old)
        notice(f"The earlier {name} is kept as {old.about('matrix_id')}.")
    store.save(IMPORTED, name, matrix)
    print(f"Imported {matrix.about('matrix_id')}: {values.shape[1]} x {values.shape[0]} zones, as {name}.")
    if (values != values[::-1]).any():
        notice(f"The first row is taken as the attack's {side} touchline; --first-row changes that.")
    notice(
        f'xt build adds it to recipe_ratings. To rank players with it, set matrix = "{name}" under [ratings].'
    )


def export(
    matrix: Name = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="A .json or .csv file.")] = None,
    home: HomeOption = None,
) -> None:
    """Write a uniform grid as the JSON that socceraction's load_model reads, or as CSV."""
    from xt_assets.stages.threat.grids import as_grid
    from xt_assets.stages.threat.matrix import Matrix

    parts, credit = _load(Home.locate(home), matrix)
    rows = as_grid(Matrix.of(parts)).tolist()
    is_csv = output and output.suffix.lower() == ".csv"
    # socceraction's first row is the left touchline.
    text = "\n".join(",".join(map(repr, row)) for row in rows) if is_csv else json.dumps(rows[::-1])
    if output:
        replace_file(output, f"{text}\n".encode())
    else:
        print(text)
    notice(f"Exported {_title(parts)}. {credit}")


def _shared_leaders(
    database: Database, matrices: list["Matrix"], league: str | None, season: str
) -> tuple[int, int]:
    """How many of the top players by xT per 90 are the same under both matrices, and out of how many."""
    import polars as pl

    from xt_assets.stages.ratings.threat import COLUMNS, Season

    chosen = database.query(
        "select league, min_minutes from coverage where season = $season and league = coalesce($league, league) "
        "and matches_held > 0 qualify is_tournament = min(is_tournament) over ()",
        {"league": league, "season": season},
    ).rows
    ratings: list[list[pl.DataFrame]] = [[], []]
    for each, _ in chosen:
        where, of = "where league = $league and season = $season", {"league": each, "season": season}
        played = Season(
            database.frame(f"from matches {where}", of),
            database.frame(f"from appearances {where}", of),
            database.frame(
                f"select {', '.join(COLUMNS)} from actions {where} order by match_id, action_no", of
            ),
        )
        for rated, matrix in zip(ratings, matrices, strict=True):
            rated.append(played.player_ratings(matrix, played.tallies(matrix))[1])
    first, second = (
        pl.concat(rated)
        .group_by("player_id")
        .agg(pl.col("xt", "minutes").sum())
        .filter(pl.col("minutes") > max(bar for _, bar in chosen))
        .top_k(TOP, by=[pl.col("xt") / pl.col("minutes"), "player_id"])["player_id"]
        for rated in ratings
    )
    return len({*first} & {*second}), len(first)


def compare(
    first: Annotated[str, typer.Argument(help=_HELP)],
    second: Annotated[str, typer.Argument(help="The same. Differences are the second less the first.")],
    league: LeagueOption = None,
    season: SeasonOption = None,
    zones: Annotated[bool, typer.Option("--zones", help="A row for each zone, not the summary.")] = False,
    form: FormatOption = Format.TABLE,
    home: HomeOption = None,
) -> None:
    """How two matrices differ, and how far their top 20 players overlap in a season."""
    from xt_assets.stages.threat import compare as comparing
    from xt_assets.stages.threat.matrix import Matrix

    place = Home.locate(home)
    (a, credit), (b, other_credit) = _load(place, first), _load(place, second)
    compared, title = comparing.compare(a.zones, b.zones), f"a: {_title(a)}; b: {_title(b)}"
    if zones:
        print_rows(compared.columns, compared.rows(), form, title, credit or other_credit)
        return
    summary: dict[str, object] = {
        "a": a.about("matrix_id"),
        "b": b.about("matrix_id"),
        **comparing.summarise(compared),
    }
    if place.database.exists():
        with open_database(place) as database:
            league = database.league(league)
            season, credit = database.season(season, league), database.credit()
            shared, of = _shared_leaders(database, [Matrix.of(a), Matrix.of(b)], league, season)
        summary |= {"season": season, "top_players": of, "top_players_shared": shared}
    print_rows(list(summary), [list(summary.values())], form, title, credit)


def register(app: typer.Typer) -> None:
    group = typer.Typer(help="Show, import, export and compare xT matrices.", no_args_is_help=True)
    group.command("list")(list_matrices)
    group.command()(show)
    group.command("import")(import_matrix)
    group.command()(export)
    group.command()(compare)
    app.add_typer(group, name="matrix")
