"""Writing the report, and telling whether it needs writing."""

from collections.abc import Iterable
from pathlib import Path

from filelock import FileLock

from xt_assets.questions.database import open_database
from xt_assets.report.folder import Folder
from xt_resources.code_version import code_version
from xt_resources.storage.home import Home
from xt_resources.storage.versions import Versions


def report_folder(home: Home) -> Path:
    return home.root / "report"


def report_version() -> str:
    return code_version(__name__)


def _stamp(home: Home) -> str | None:
    """Names the published database and this code. A database that was copied in has no name."""
    version = Versions(home).current()
    return f"{version.name} {report_version()}" if version else None


def is_current(home: Home) -> bool:
    folder, stamp = Folder(report_folder(home)), _stamp(home)
    record = folder.record()
    return (
        stamp is not None
        and record.get("stamp") == stamp
        and all((folder.root / name).is_file() for name in record["files"])
    )


def write_report(home: Home, matches: Iterable[int] = ()) -> Path:
    """Adds a page for each of `matches`, and refreshes those added before. Returns the first page."""
    from xt_assets.report.pages import write_pages

    folder = Folder(report_folder(home))
    with FileLock(home.root / ".report.lock"):
        # Taken first: if a build publishes meanwhile, the report counts as stale.
        stamp = _stamp(home)
        with open_database(home) as database:
            write_pages(database, folder, sorted({*folder.matches(), *matches}))
        folder.finish(stamp)
    return folder.root / "index.html"
