"""Writing the report, and telling whether it needs writing."""

from collections.abc import Iterable
from pathlib import Path

from filelock import FileLock

from xt_assets import questions
from xt_assets.orchestration.code import digest_files
from xt_assets.questions.database import open_database
from xt_assets.report.folder import Folder
from xt_resources import ratings
from xt_resources.storage.home import Home
from xt_resources.storage.versions import Versions


def report_folder(home: Home) -> Path:
    return home.root / "report"


def _stamp(home: Home) -> str | None:
    """Names the published database and this code. A database that was copied in has no name."""
    version = Versions(home).current()
    folders = (Path(__file__).parent, Path(questions.__file__).parent)
    code = sorted(file for each in folders for file in each.rglob("*.*") if "__pycache__" not in file.parts)
    code.append(Path(ratings.__file__))
    return f"{version.name} {digest_files(code)}" if version else None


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
