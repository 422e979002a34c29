"""Writing the report, and telling whether it needs writing."""

from base64 import b64encode
from io import BytesIO
from pathlib import Path

from filelock import FileLock

from xt_assets.questions.database import open_database
from xt_assets.report.folder import Folder
from xt_assets.stages.learning.declarations import declarations
from xt_resources.code_version import code_version, digest
from xt_resources.errors import XtError
from xt_resources.settings.theme import read_logo, read_theme
from xt_resources.storage.home import Home
from xt_resources.storage.versions import Versions

_LISTED_FACTS = (
    "select distinct concat_ws(' ', fact, season) from player_facts where is_public and origin = 'list'"
)


def report_folder(home: Home) -> Path:
    return home.root / "report"


def report_version() -> str:
    return digest(code_version(__name__), declarations())


def _imprint(home: Home) -> dict[str, str]:
    """Give what the theme adds to a saved image. A slip in the theme stops only `xt plot`, which names it."""
    try:
        theme = read_theme(home.settings.theme)
        logo = read_logo(theme, home.root)
    except XtError:
        return {}
    imprint = {"credit": theme.credit, "byline": theme.byline}
    if logo:
        logo.save(content := BytesIO(), "PNG")
        imprint["logo"] = f"data:image/png;base64,{b64encode(content.getvalue()).decode()}"
    return imprint


def _stamp(home: Home) -> str | None:
    """Name the published database and this code. A database that was copied in has no name."""
    version = Versions(home).current()
    return f"{version.name} {report_version()} {digest(_imprint(home))}" if version else None


def is_current(home: Home) -> bool:
    folder, stamp = Folder(report_folder(home)), _stamp(home)
    record = folder.record()
    return (
        stamp is not None
        and record.get("stamp") == stamp
        and all((folder.root / name).is_file() for name in record["files"])
    )


def write_report(home: Home, anew: bool = False) -> Path:
    """Write the site, and return its first page. Unless `anew`, a part whose inputs have not changed is kept."""
    from xt_assets.report.pages import write_pages
    from xt_resources.sql import BOUNDED

    folder = Folder(report_folder(home))
    with FileLock(home.root / ".report.lock"):
        # Taken first: if a build publishes meanwhile, the report counts as stale.
        stamp, contents = _stamp(home), Versions(home).contents()
        with open_database(home, **BOUNDED) as database:
            published = contents if stamp == _stamp(home) else {}
            before = {} if anew else folder.record().get("parts", {})
            parts = write_pages(database, folder, report_version(), published, before, _imprint(home))
            # A fact that is no longer public must go at once, as a removed match does.
            matches = database.match_keys() | set(database.column(_LISTED_FACTS))
        folder.finish(stamp, parts, matches)
    return folder.root / "index.html"


def remove_report(home: Home) -> None:
    """Delete the site of a home that has no matches left."""
    with FileLock(home.root / ".report.lock"):
        Folder(report_folder(home)).remove()
