"""The home: the one folder that holds all state."""

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from xt_resources.errors import XtError
from xt_resources.storage.files import Location, replace_file

# Queries need only the database's path, so everything else is imported when first used.
if TYPE_CHECKING:
    from xt_resources.settings import Settings
    from xt_resources.storage.lake import Lake
    from xt_resources.storage.raw import Raw


@dataclass(frozen=True)
class Home:
    """Settings are read once; make a new `Home` to see a change."""

    root: Path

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
        """Where `raw/`, `lake/` and `matrices/` are."""
        return self.settings.storage.location(self.root)

    @cached_property
    def lake(self) -> "Lake":
        from xt_resources.storage.lake import Lake

        return Lake(self.storage / "lake")

    def raw(self, source: str) -> "Raw":
        from xt_resources.storage.raw import Raw

        return Raw(self.storage / "raw" / source)

    def create(self) -> "Home":
        """Make the folder and its commented settings, unless they are there."""
        if self.root.exists() and not self.root.is_dir():
            raise XtError(f"The home {self.root} is a file. Name a folder with --home.")
        if not self.settings_file.exists():
            replace_file(
                self.settings_file, (Path(__file__).parents[1] / "settings" / "xt.toml").read_bytes()
            )
        return self

    def require(self) -> "Home":
        if not self.settings_file.exists() and not (self.root / "raw").is_dir():
            raise XtError(f"There is no home at {self.root}. Run xt import or xt build, or pass --home.")
        return self
