"""`xt.toml`: reading it, and recording in it what a build was asked to fetch."""

import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import tomlkit
from pydantic import Field, ValidationError, field_validator, model_validator

from xt_resources.competitions import TOURNAMENTS
from xt_resources.errors import XtError, nearest
from xt_resources.files import replace_file
from xt_resources.settings.base import LeagueName, SettingsSection, explain_setting, word
from xt_resources.settings.fetching import (
    Fetched,
    Http,
    StatsBombSettings,
    UnderstatSettings,
    WhoScoredSettings,
    WyscoutSettings,
)
from xt_resources.settings.leagues import League
from xt_resources.settings.models import Ratings, Recipe, RecipeName, Training, with_built_in_recipes
from xt_resources.settings.players import PlayerSettings
from xt_resources.settings.running import Assets, Cluster, ScheduleSettings, Storage
from xt_resources.settings.shortlist_headings import gather_shortlists
from xt_resources.text import decode

MAX_BYTES = 1_000_000


class Settings(SettingsSection):
    training: Training = Training()
    ratings: Ratings = Ratings()
    recipes: dict[RecipeName, Recipe] = Field(default_factory=dict, validate_default=True)
    schedule: ScheduleSettings = ScheduleSettings()
    assets: Assets = Assets()
    storage: Storage = Storage()
    cluster: Cluster = Cluster()
    http: Http = Http()
    whoscored: WhoScoredSettings = WhoScoredSettings()
    wyscout: WyscoutSettings = WyscoutSettings()
    statsbomb: StatsBombSettings = StatsBombSettings()
    understat: UnderstatSettings = UnderstatSettings()
    leagues: dict[LeagueName, League] = Field(default_factory=dict)
    players: PlayerSettings = PlayerSettings()
    shortlists: Any = None  # As typed: see `shortlists.py`.
    theme: Any = None  # As typed: see `theme.py`.

    _all_recipes = field_validator("recipes", mode="before")(with_built_in_recipes)

    @model_validator(mode="before")
    @classmethod
    def _gather_shortlists(cls, typed: Any) -> Any:
        return gather_shortlists(typed) if isinstance(typed, dict) else typed

    @model_validator(mode="after")
    def _rating_recipe_exists(self) -> "Settings":
        if self.ratings.recipe not in self.recipes:
            typed = self.ratings.recipe
            raise ValueError(f"ratings.recipe: Unknown recipe {typed!r}. {nearest(typed, self.recipes)}")
        return self

    @model_validator(mode="after")
    def _workers_share_storage(self) -> "Settings":
        if self.cluster.scheduler and not self.storage.url:
            raise ValueError("cluster: Workers need storage that they all reach, so set url under [storage].")
        return self

    def fetched_sources(self) -> dict[str, Fetched]:
        return {name: section for name, section in self if isinstance(section, Fetched) and section.fetch}

    def is_tournament(self, league: str) -> bool:
        return league in TOURNAMENTS or self.leagues.get(league, League()).tournament


def load_settings(file: Path) -> Settings:
    if not file.exists():
        return Settings()
    if file.stat().st_size > MAX_BYTES:
        raise XtError(f"{file} is over 1 MB, so it is not a settings file. Delete it to start afresh.")
    try:
        return Settings.model_validate(tomllib.loads("\n".join(decode(file.read_bytes()).splitlines())))
    except ValidationError as error:
        raise XtError(f"In {file}, {explain_setting(error)}") from error
    except (tomllib.TOMLDecodeError, RecursionError, XtError) as error:
        raise XtError(
            f"{file} is not valid TOML: {error}. Correct it, or delete it to start afresh."
        ) from error


def record_fetching(file: Path, source: str, leagues: Sequence[str], seasons: Sequence[str]) -> None:
    """Switch a source on, so that later builds keep it up to date. The user's comments stay."""
    document = tomlkit.parse("\n".join(decode(file.read_bytes()).splitlines()) + "\n")
    section = document.setdefault(
        next((key for key in document if word(key) == source), source), tomlkit.table()
    )
    for name, value in {"fetch": True, "leagues": list(leagues), "seasons": list(seasons)}.items():
        if value:
            section[next((key for key in section if word(key) == name), name)] = value
    replace_file(file.resolve(), tomlkit.dumps(document).encode())
