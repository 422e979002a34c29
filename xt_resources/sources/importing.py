"""Taking a user's files into a home, whichever source they are from."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from xt_resources.competitions import Partition, find_league, parse_new_league, parse_season
from xt_resources.errors import UsageError
from xt_resources.progress import Progress
from xt_resources.sources.contract import (
    EventSource,
    ImportReport,
    Selection,
    Source,
    event_source,
    get_source,
    known_leagues,
    select,
)
from xt_resources.sources.importer.importer import Importer
from xt_resources.sources.importer.intake import Intake
from xt_resources.sources.lists.importing import import_lists
from xt_resources.sources.lists.kept import list_source
from xt_resources.sources.recognising import recognise
from xt_resources.sources.removing import changing_raw
from xt_resources.storage.home import Home


def take_files(
    home: Home,
    source: Source,
    paths: Sequence[Path],
    named: Selection = Selection(),  # noqa: B008
    progress: Progress = lambda done, total: None,
    *,
    replace: bool = False,
    is_kept: bool = True,
) -> ImportReport:
    """Import files that are known to be this source's. `replace` takes even a copy that is less whole."""
    with changing_raw(home):
        event_source(home, adding=source)
        intake = Intake(home, paths, source.options(named), progress, is_kept)
        importer = Importer(source, intake, insist=replace)
        importer.take_all(source.offers(intake))
        importer.finish()
    return intake.report()


@contextmanager
def importing_fetched(home: Home, source: Source) -> Iterator[Importer]:
    """Give an importer for what a fetch brings."""
    with changing_raw(home):
        importer = Importer(source, Intake(home), cause="outranked")
        try:
            yield importer
        finally:
            importer.finish()


def import_files(
    home: Home,
    source: str | None,
    paths: Sequence[Path],
    league: str | None = None,
    season: str | None = None,
    progress: Progress = lambda done, total: None,
    *,
    replace: bool = False,
    is_kept: bool = True,
) -> ImportReport:
    """Names may be as people type them. A file that is not taken is in the report, and stops no other."""
    listed = list_source(source) if is_kept else None
    provider = get_source(source) if source and not listed else None
    if missing := [path for path in paths if not path.exists()]:
        raise UsageError(f"There is no file or folder {missing[0]}.")
    if listed:
        known = known_leagues(home.create())
        typed = Partition(
            parse_new_league(league, known) if league else "", parse_season(season) if season else ""
        )
        return import_lists(home, listed, paths, typed, replacing=replace)
    unknown = ImportReport()
    provider = provider or recognise(paths, event_source(home), unknown.problems)
    if provider is None:
        return unknown if unknown.problems else ImportReport(problems=["There are no files there."])
    known = known_leagues(home.create(), provider)
    leagues, seasons = [league] if league else [], [season] if season else []
    if league and isinstance(provider, EventSource):
        name = find_league(league, known) or provider.possible_league(league) or league
        named = Selection((parse_new_league(name, known),), tuple(map(parse_season, seasons)))
    else:
        named = select(home, provider, leagues, seasons)
    report = take_files(home, provider, paths, named, progress, replace=replace, is_kept=is_kept)
    if not (report.matches or report.notices or report.problems):
        report.problems.append(f"No {provider.name} matches were found there. Check the path and --source.")
    if not is_kept:
        return report
    if report.matches and not source:
        report.notices.insert(0, f"Read as --source {provider.name}.")
    held = {partition.league for partition in home.raw(provider.name).partitions()}
    report.notices += (
        f"{name} is new here, and counts as a league. If it is a cup, put tournament = true under "
        f"[leagues.{name}] in xt.toml."
        for name in named.leagues
        if name in held and not find_league(name, known)
    )
    return report
