"""`xt build` and `xt evaluate`"""

from typing import TYPE_CHECKING, Annotated

import typer

from xt_assets.cli.options import Format, FormatOption, HomeOption, selection
from xt_assets.cli.output import notice, print_rows, progress_bar
from xt_assets.questions.database import open_database
from xt_resources.errors import XtError, nearest
from xt_resources.storage.files import replace_file
from xt_resources.storage.home import Home

if TYPE_CHECKING:
    from xt_resources.sources.contract import Selection, Source


def rebuild(
    home: Home, fetching: "Selection | None" = None, source: str | None = None, *, evaluate: bool = False
) -> None:
    from xt_assets.orchestration.rebuild import Rebuild
    from xt_assets.orchestration.session import Listener, Session

    Rebuild(Session(home, Listener(notice, progress_bar), fetching, source), evaluate=evaluate).run()


def _build_from(home: Home, source: "Source", named: "Selection") -> None:
    """The first fetch from a source switches it on for later builds, unless it brings nothing."""
    from xt_assets.orchestration.failures import Failures
    from xt_resources.settings import record_fetching
    from xt_resources.sources.contract import Selection

    source.prepare(home, named)
    if source.name in home.settings.fetched_sources():
        if not set(source.wanted(home, named)) <= set(source.wanted(home, Selection())):
            notice(f"This is fetched once. To keep it up to date, add it under [{source.name}] in xt.toml.")
        rebuild(home, named, source.name)
        return
    file, held = home.settings_file, home.raw(source.name).partitions()
    before = file.read_bytes()
    record_fetching(file, source.name, named.leagues, named.seasons)
    recorded = file.read_bytes()
    try:
        rebuild(Home(home.root), named, source.name)
    except XtError:
        if home.raw(source.name).partitions() == held and file.read_bytes() == recorded:
            replace_file(file, before)
            Failures(home).forget(f"fetch-{source.name}")
        raise


def build(
    source: Annotated[
        str | None, typer.Option(help="A provider to fetch from, now and in later builds.")
    ] = None,
    league: Annotated[list[str] | None, typer.Option(help="Fetch only this league. May be repeated.")] = None,
    season: Annotated[list[str] | None, typer.Option(help="Fetch only this season. May be repeated.")] = None,
    offline: Annotated[bool, typer.Option("--offline", help="Fetch nothing; build what is held.")] = False,
    home: HomeOption = None,
) -> None:
    """Fetch what is missing, recompute what is stale, and publish."""
    from xt_resources.sources.contract import event_source, get_source
    from xt_resources.sources.removing import finish_removals, want_again

    provider = get_source(source) if source else None
    place = Home.locate(home).create()
    finish_removals(place)
    event_source(place, adding=provider)
    named = selection(place, provider, league or [], season or [])
    if provider and hasattr(place.settings, provider.name) and not offline:
        want_again(place, provider, named)
        _build_from(place, provider, named)
        return
    if offline or not place.settings.fetched_sources():
        _check_held(place, named)
    rebuild(place, None if offline else named)


def _check_held(home: Home, named: "Selection") -> None:
    from xt_resources.sources.contract import sources_in_use

    held = [each for source in sources_in_use(home) for each in home.raw(source.name).partitions()]
    for kind, typed in (("league", named.leagues), ("season", named.seasons)):
        names = {getattr(each, kind) for each in held}
        if held and (missing := [name for name in typed if name not in names]):
            notice(f"Nothing is held or fetched for the {kind} {missing[0]}. {nearest(missing[0], names)}")


def evaluate(form: FormatOption = Format.TABLE, home: HomeOption = None) -> None:
    """Score every model on matches that it was not fitted on. Later builds keep the scores up to date."""
    place = Home.locate(home).require()
    rebuild(place, evaluate=True)
    with open_database(place) as database:
        scores = database.query("select * from model_scores order by model, metric, variant")
        credit = database.credit(with_understat=True)
        print_rows(scores.columns, scores.rows, form, "Held-out scores, with 90% intervals", credit)


def register(app: typer.Typer) -> None:
    app.command()(build)
    app.command()(evaluate)
