"""What to fetch, from where, and how politely."""

from pydantic import Field

from xt_resources.settings.base import Leagues, Seasons, SettingsSection


class Http(SettingsSection):
    obey_robots: bool = True
    pause_seconds: float = Field(6.0, ge=0, le=3600)
    timeout_seconds: float = Field(30.0, gt=0, le=3600)
    retries: int = Field(3, ge=0, le=10)
    browser: bool = False
    browser_path: str = ""
    browser_window: bool = False


class Fetched(SettingsSection):
    """A source's section. With no leagues or seasons, the source picks its usual ones."""

    fetch: bool = False
    leagues: Leagues = ()
    seasons: Seasons = ()
    base_url: str


class WhoScoredSettings(Fetched):
    base_url: str = "https://www.whoscored.com"
    follow: bool = True
    fixtures_hours: float = Field(6.0, ge=0)
    attempts: int = Field(5, ge=1)


class WyscoutSettings(Fetched):
    base_url: str = "https://ndownloader.figshare.com"


class StatsBombSettings(Fetched):
    base_url: str = "https://raw.githubusercontent.com/hudl/open-data/master/data"


class UnderstatSettings(Fetched):
    base_url: str = "https://understat.com"
