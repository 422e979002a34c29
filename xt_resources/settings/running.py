"""When and where builds run."""

from pathlib import Path

from pydantic import Field

from xt_resources.errors import XtError
from xt_resources.files import Location
from xt_resources.settings.base import SettingsSection
from xt_resources.system import ROOT_OF_A_PATH

NEEDS_CLUSTER = 'needs the cluster extra: uv sync --extra cluster, or pip install ".[cluster]".'


class ScheduleSettings(SettingsSection):
    enabled: bool = True
    cron: str = "0 6 * * 2"
    timezone: str = "UTC"


class Assets(SettingsSection):
    """A Python file with Dagster assets of the user's own. A relative path starts at the home."""

    file: str = ""

    def path(self, home: Path) -> Path | None:
        path = home / Path(self.file).expanduser()
        if self.file and not path.is_file():
            raise XtError(f"In xt.toml, assets.file: there is no file {path}.")
        return path if self.file else None


class Storage(SettingsSection):
    """Where `raw/`, `lake/` and `matrices/` are, if not in the home."""

    url: str = Field("", pattern=f"^(|{ROOT_OF_A_PATH}.*|s3://.+)$")
    endpoint_url: str = ""

    def location(self, home: Path) -> Location:
        if not self.url.startswith("s3://"):
            return Path(self.url or home)
        from importlib.util import find_spec

        from upath import UPath

        if not find_spec("s3fs"):
            raise XtError(f"S3 storage {NEEDS_CLUSTER}")
        # Other machines write there too, so no listing may be remembered.
        return UPath(self.url, endpoint_url=self.endpoint_url or None, use_listings_cache=False)


class Cluster(SettingsSection):
    scheduler: str = ""
    postgres: str = ""
    seasons_at_once: int = Field(8, ge=1, le=256)
