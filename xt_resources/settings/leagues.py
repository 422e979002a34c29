"""What a user states about a competition, under `[leagues]`."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from xt_resources.settings.base import OneOrMany, Season, SettingsSection, Word, word

TieBreak = Literal[
    "goal_difference",
    "goals",
    "away_goals",
    "wins",
    "away_wins",
    "head_to_head_points",
    "head_to_head_goal_difference",
    "head_to_head_goals",
    "head_to_head_away_goals",
    "head_to_head_wins",
    "head_to_head_again",
]
# A deduction is written as 8 and as -8.
Points = Annotated[int, Field(ge=-200, le=200, strict=True), AfterValidator(abs)]


class Rules(SettingsSection):
    """How a table is made. What is left out is taken from the built-in rules, or else assumed."""

    tie_breaks: Annotated[tuple[Annotated[TieBreak, Word], ...], OneOrMany] = Field((), max_length=20)
    meetings: int | None = Field(None, ge=1, le=10)
    relegated: int | None = Field(None, ge=0, le=20)
    relegation_play_off: int | None = Field(None, ge=0, le=20)


class SeasonRules(Rules):
    deductions: dict[str, Points] = Field(default_factory=dict)  # By the team's name.
    # One team of each group, by the group's letter.
    groups: dict[Annotated[str, Field(min_length=1, max_length=40)], str] = Field(default_factory=dict)


class League(Rules):
    """A competition that the user declares, or states the rules of."""

    tournament: bool = False
    calendar_year: bool = False
    whoscored_region: int | None = Field(None, gt=0)
    whoscored_tournament: int | None = Field(None, gt=0)
    seasons: dict[Season, SeasonRules] = Field(default_factory=dict)

    @model_validator(mode="before")
    @classmethod
    def _deductions_have_a_season(cls, typed: Any) -> Any:
        if isinstance(typed, dict) and (named := {"deductions", "groups"} & set(map(word, typed))):
            raise ValueError(f"Put {min(named)} under one season, as in [leagues.NAME.seasons.2024-25].")
        return typed

    @model_validator(mode="after")
    def _both_ids(self) -> Self:
        if (self.whoscored_region is None) != (self.whoscored_tournament is None):
            raise ValueError("Set both whoscored_region and whoscored_tournament.")
        return self
