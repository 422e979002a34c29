"""Telling storage that is not mounted from a home with no matches, which a build would publish as empty."""

from itertools import chain
from pathlib import Path

from xt_resources.errors import XtError
from xt_resources.files import Location, children
from xt_resources.source_names import source_names


def _check_links(storage: Path) -> None:
    """Any folder from the storage down to a season of `raw/` may be a link to another disk."""
    above = (*storage.parents, storage, *(storage / name for name in ("raw", "lake", "matrices")))
    for path in chain(above, *(storage.glob(f"raw{'/*' * depth}") for depth in (1, 2, 3))):
        if path.is_symlink() and not path.exists():
            raise XtError(
                f"{path} is a link to {path.readlink()}, which is not there. "
                "Mount that disk, or correct the link. Nothing was changed."
            )


def _was_built(home: Path) -> bool:
    is_published = (home / "xt.duckdb").exists() and any(home.glob("published/*/contents.json"))
    return (home / "xt.toml").exists() and (is_published or any(home.glob("lake/*/*/*.parquet")))


def check_mounted(home: Path, storage: Location) -> None:
    if isinstance(storage, Path):
        _check_links(storage)
    if not _was_built(home):
        return
    # Taking matches out leaves their league's folder, so a home that was emptied that way passes.
    raw = storage / "raw"
    sources = [folder for folder in children(raw) if folder.name in source_names()]
    empty = [folder for folder in sources if not children(folder)]
    if len(empty) == len(sources):
        setting = "" if storage == home else ", or correct url under [storage] in xt.toml"
        raise XtError(
            f"{raw} is missing or empty, but this home has held matches. Mount its disk or restore it{setting}. "
            f"Nothing was changed. To start afresh, delete xt.duckdb and lake/ from {home}."
        )
    if empty:
        raise XtError(
            f"{empty[0]} is empty. Mount its disk or, to go on without that source, delete the folder."
        )
