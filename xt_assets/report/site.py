"""Writing the report, and telling whether it needs writing."""

from pathlib import Path

from filelock import FileLock

from xt_assets.cli.database import open_database
from xt_assets.pipeline.code import digest_files
from xt_assets.publish.versions import Versions
from xt_assets.report.folder import Folder
from xt_resources.home import Home


def _stamp(home: Home) -> str | None:
    """Names the published database and this code. A database that was copied in has no name."""
    version = Versions(home).current()
    code = sorted(file for file in Path(__file__).parent.rglob("*.*") if file.suffix != ".pyc")
    return f"{version.name} {digest_files(code)}" if version else None


def is_current(home: Home) -> bool:
    folder, stamp = Folder(home.root / "report"), _stamp(home)
    record = folder.record()
    return (
        stamp is not None
        and record.get("stamp") == stamp
        and all((folder.root / name).is_file() for name in record["files"])
    )


def write_report(home: Home) -> Path:
    """Returns the first page."""
    from html import escape

    folder = Folder(home.root / "report")
    # Taken first: if a build publishes meanwhile, the report counts as stale.
    stamp = _stamp(home)
    with open_database(home) as database, FileLock(home.root / ".report.lock"):
        held = database.column("select league || ' ' || season from coverage order by all")
        lines = "".join(f"<p>{escape(line)}</p>" for line in (*held, database.credit()))
        folder.add_page(
            "index.html", f'<!doctype html><meta charset="utf-8"><title>Expected Threat</title>{lines}'
        )
        folder.finish(stamp)
    return folder.root / "index.html"
