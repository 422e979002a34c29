"""The home: the one folder that holds all state."""

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from xt_resources.errors import XtError
from xt_resources.files import Location, children, replace_file
from xt_resources.source_names import source_names
from xt_resources.storage.mounts import check_mounted
from xt_resources.system import as_typed

# Queries need only the database's path, so everything else is imported when first used.
if TYPE_CHECKING:
    from xt_resources.settings import Settings
    from xt_resources.storage.lake import Lake
    from xt_resources.storage.raw import Raw

# All that a home keeps, but for its settings and hidden locks.
_KEPT = (
    "raw",
    "removed",
    "matrices",
    "videos.toml",
    "lake",
    "published",
    "xt.duckdb",
    "report",
    "plots",
    "saved",
    "fetching",
    "dagster",
)


@dataclass(frozen=True)
class Home:
    """Settings are read once; make a new `Home` to see a change."""

    root: Path
    # It lasts only while some matches are read, so nothing in it need outlast a crash or speed up a later read.
    is_scratch: bool = False

    @classmethod
    def locate(cls, folder: str | Path | None = None) -> "Home":
        return cls(Path(folder or os.environ.get("XT_HOME") or "xt-home").expanduser().resolve())

    @property
    def settings_file(self) -> Path:
        return self.root / "xt.toml"

    @property
    def database(self) -> Path:
        return self.root / "xt.duckdb"

    @cached_property
    def settings(self) -> "Settings":
        from xt_resources.settings import load_settings

        return load_settings(self.settings_file)

    @cached_property
    def storage(self) -> Location:
        """Where `raw/`, `lake/` and `matrices/` are. Refuses if their disk is not mounted."""
        storage = self.settings.storage.location(self.root)
        check_mounted(self.root, storage)
        return storage

    @cached_property
    def lake(self) -> "Lake":
        from xt_resources.storage.lake import Lake

        return Lake(self.storage / "lake")

    def raw(self, source: str) -> "Raw":
        from xt_resources.storage.raw import Raw

        return Raw(self.storage / "raw" / source, is_durable=not self.is_scratch)

    def exists(self) -> bool:
        """Settings may have been deleted, or left out of a backup, so what else we store counts too."""
        if self.settings_file.exists():
            return True
        from xt_resources.storage.versions import VERSION

        ours = (f"published/{VERSION}/contents.json", *(f"raw/{name}/**/*.zst" for name in source_names()))
        return any(any(self.root.glob(pattern)) for pattern in ours) or any(
            map(is_stored_matrix, self.root.glob("matrices/*/*.json"))
        )

    def create(self) -> "Home":
        """Make the folder and its commented settings, unless they are there."""
        if self.root.exists() and not self.root.is_dir():
            raise XtError(f"The home {self.root} is a file. Name a folder with --home.")
        if not self.exists():
            self._check_is_free()
        if self.settings_file.is_symlink() and not self.settings_file.exists():
            raise XtError(
                f"{self.settings_file} is a link to a file that is not there. Correct or delete it."
            )
        if not self.settings_file.exists():
            commented = Path(__file__).parents[1] / "settings" / "xt.toml"
            replace_file(self.settings_file, commented.read_bytes(), durable=not self.is_scratch)
        return self

    def _check_is_free(self) -> None:
        taken = [name for name in _KEPT if (self.root / name).is_file() or children(self.root / name)]
        # Another command may have made the home meanwhile.
        if taken and not self.settings_file.exists():
            raise XtError(
                f"{self.root} is not a home, and has its own {', '.join(taken)}, where a home keeps its files. "
                f"Name another folder, such as --home {as_typed(self.root / 'xt-home')}"
            )

    def require(self) -> "Home":
        if not self.exists():
            raise XtError(f"There is no home at {self.root}. Run xt import or xt build, or pass --home.")
        return self


def is_stored_matrix(file: Location) -> bool:
    """Whether we wrote this file under `matrices/`, though it may since have been damaged."""
    if not file.is_file():
        return False
    with file.open("rb") as content:
        return b'"matrix_id"' in content.read(100)
