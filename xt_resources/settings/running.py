"""When and where builds run."""

from pathlib import Path

from xt_resources.files import Location
from xt_resources.settings.base import Section


class Schedule(Section):
    enabled: bool = True
    cron: str = "0 6 * * 2"
    timezone: str = "UTC"


class Storage(Section):
    def location(self, home: Path) -> Location:
        return home
