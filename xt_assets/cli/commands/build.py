"""`xt build` and `xt evaluate`"""

from typing import Annotated, Any

import typer

from xt_assets.cli.options import Format, FormatOption, HomeOption
from xt_assets.cli.output import notice, print_rows, progress_bar
from xt_assets.questions.database import open_database
from xt_assets.questions.models.scores import model_scores
from xt_resources.storage.home import Home


def rebuild(home: Home, **options: Any) -> None:
    from xt_assets.orchestration.launch import build_home
    from xt_assets.orchestration.state.listener import Listener

    build_home(home, Listener(notice, progress_bar), **options)


def build(
    source: Annotated[
        str | None, typer.Option(help="A provider to fetch from, now and in later builds.")
    ] = None,
    league: Annotated[list[str] | None, typer.Option(help="Fetch only this league. May be repeated.")] = None,
    season: Annotated[list[str] | None, typer.Option(help="Fetch only this season. May be repeated.")] = None,
    offline: Annotated[bool, typer.Option("--offline", help="Fetch nothing; build what is held.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Recompute what is up to date, too.")] = False,
    home: HomeOption = None,
) -> None:
    """Fetch what is missing, recompute what is stale, and publish."""
    rebuild(
        Home.locate(home),
        source=source,
        leagues=league or (),
        seasons=season or (),
        offline=offline,
        force=force,
    )


def evaluate(form: FormatOption = Format.TABLE, home: HomeOption = None) -> None:
    """Score every model on matches that it was not fitted on. Later builds keep the scores up to date."""
    place = Home.locate(home).require()
    rebuild(place, offline=True, evaluate=True)
    with open_database(place) as database:
        answer = model_scores(database)
    print_rows(answer.rows.columns, answer.rows.rows, form, answer.caption.title, answer.caption.credit)
    for note in answer.caption.notes:
        notice(note)


def register(app: typer.Typer) -> None:
    app.command()(build)
    app.command()(evaluate)
