"""`xt matrix list`, `show`, `import`, `export` and `compare`"""

import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from xt_assets.cli.answers import print_answer
from xt_assets.cli.options import Format, FormatOption, HomeOption, with_options
from xt_assets.cli.output import notice, print_rows
from xt_assets.questions.matrices.matrices import HOW_NAMED, CompareMatricesRequest
from xt_resources.files import replace_file
from xt_resources.storage.home import Home

Name = Annotated[str | None, typer.Argument(help=f"{HOW_NAMED} Default: the matrix that ranks players.")]


class Touchline(StrEnum):
    LEFT = "left"
    RIGHT = "right"


def list_matrices(form: FormatOption = Format.TABLE, home: HomeOption = None) -> None:
    """Every matrix: those fitted now, those imported, and those kept from earlier ratings."""
    from xt_assets.questions.matrices.matrix import all_matrices

    answer = all_matrices(Home.locate(home))
    print_rows(answer.rows.columns, answer.rows.rows, form, credit=answer.caption.credit)


def show(matrix: Name = None, form: FormatOption = Format.TABLE, home: HomeOption = None) -> None:
    """Print a matrix: a grid as the pitch looks, and other zones or formats as a row for each zone."""
    from xt_assets.questions.matrices.matrix import load
    from xt_assets.stages.threat.grids import as_grid

    parts, credit = found = load(Home.locate(home), matrix)
    values = found.values
    if form is Format.TABLE and values.zones.grid_shape:
        xs, ys = (
            [f"{middle:.1f}" for middle in (lines[1:] + lines[:-1]) / 2] for lines in values.zones.lines
        )
        rows = [[y, *(f"{xt:.4f}" for xt in row)] for y, row in zip(ys, as_grid(values), strict=True)]
        print_rows(["y \\ x", *xs], rows[::-1], form, f"{found.title}, attacking left to right", credit)
        return
    zones = parts.zones.sort("zone")
    if form is Format.TABLE:
        zones = zones.select("zone", "x0", "x1", "y0", "y1", "xt", "xt_low", "xt_high", "threat_against")
    print_rows(zones.columns, zones.rows(), form, found.title, credit)


def import_matrix(
    file: Annotated[Path, typer.Argument(help="A grid as CSV, or as JSON's nested lists.")],
    name: Annotated[str | None, typer.Option(help="What to call it. Default: the file's name.")] = None,
    first_row: Annotated[
        Touchline | None, typer.Option(case_sensitive=False, help="Default: right for CSV, left for JSON.")
    ] = None,
    home: HomeOption = None,
) -> None:
    """Take a published grid into the home, so that players can be rated with it."""
    from xt_assets.stages.threat.importing import import_grid

    name, matrix_id, size, notices = import_grid(Home.locate(home), file, name, first_row)
    print(f"Imported {matrix_id}: {size} zones, as {name}.")
    for line in notices:
        notice(line)
    notice(
        f'xt build adds it to recipe_ratings. To rank players with it, set matrix = "{name}" under [ratings].'
    )


def export(
    matrix: Name = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="A .json or .csv file.")] = None,
    home: HomeOption = None,
) -> None:
    """Write a uniform grid as the JSON that socceraction's load_model reads, or as CSV."""
    from xt_assets.questions.matrices.matrix import load
    from xt_assets.stages.threat.grids import as_grid

    found = load(Home.locate(home), matrix)
    rows = as_grid(found.values).tolist()
    is_csv = output and output.suffix.lower() == ".csv"
    # socceraction's first row is the left touchline.
    text = "\n".join(",".join(map(repr, row)) for row in rows) if is_csv else json.dumps(rows[::-1])
    if output:
        replace_file(output, f"{text}\n".encode())
    else:
        print(text)
    notice(f"Exported {found.title}. {found.credit}")


def compare(
    asked: CompareMatricesRequest, form: FormatOption = Format.TABLE, home: HomeOption = None
) -> None:
    """How two matrices differ, and how far their top 20 players overlap in a season."""
    from xt_assets.questions.matrices import matrix

    print_answer(matrix.compare(Home.locate(home), asked), form)


matrix = typer.Typer(help="Show, import, export and compare xT matrices.", no_args_is_help=True)
matrix.command("list")(list_matrices)
matrix.command()(show)
matrix.command("import")(import_matrix)
matrix.command()(export)
matrix.command("compare")(with_options(compare))
