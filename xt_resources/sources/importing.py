"""Taking a user's files into a home, whichever source they are from."""

from collections.abc import Sequence
from pathlib import Path

from xt_resources.errors import UsageError
from xt_resources.progress import Progress
from xt_resources.sources.contract import ImportReport, event_source, get_source, select
from xt_resources.sources.removing import changing_raw
from xt_resources.storage.home import Home


def import_files(
    home: Home,
    source: str,
    paths: Sequence[Path],
    league: str | None = None,
    season: str | None = None,
    progress: Progress = lambda done, total: None,
) -> ImportReport:
    """Names may be as people type them. A file that is not taken is in the report, and stops no other."""
    provider = get_source(source)
    if missing := [path for path in paths if not path.exists()]:
        raise UsageError(f"There is no file or folder {missing[0]}.")
    named = select(home.create(), provider, [league] if league else [], [season] if season else [])
    with changing_raw(home):
        event_source(home, adding=provider)
        report = provider.import_paths(home, paths, named, progress)
    if not (report.matches or report.notices or report.problems):
        report.problems.append(f"No {provider.name} matches were found there. Check the path and --source.")
    return report
